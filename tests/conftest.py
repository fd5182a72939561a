from contextlib import ExitStack, closing

import pytest

from tests.support.servers import ServerProcess, ServerThread


@pytest.fixture
def database(tmp_path):
    return f"sqlite:///{tmp_path}/rooms.db"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server with quick bots, for every test that needs no settings of its own."""
    shared = ServerProcess(f"sqlite:///{tmp_path_factory.mktemp('server')}/rooms.db")
    yield shared
    log = shared.log
    shared.close()
    assert " ERROR " not in log, log


@pytest.fixture
def start_server(database):
    """Starts servers with settings of their own. With `process=True` one can be killed."""
    with ExitStack() as running:

        def start(process=False, **settings):
            kind = ServerProcess if process else ServerThread
            return running.enter_context(closing(kind(**{"database": database, **settings})))

        yield start
