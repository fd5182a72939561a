import shutil
import signal
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from app.store.backends import connect, read_url
from app.store.schema import migrate
from deploy.programs import Postgres
from tests.support.made_up_language import write_catalogue
from tests.support.push_service import PushService
from tests.support.servers import ServerProcess, ServerThread


def pytest_configure():
    """A script's `make test &` ignores Ctrl+C, and so would the commands that the tests interrupt."""
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_generate_tests(metafunc):
    """A test marked `both_databases` runs on each, unless it is also marked `sqlite_only` or `cluster`."""
    test = metafunc.definition
    on_both = test.get_closest_marker("both_databases") and not test.get_closest_marker("sqlite_only")
    if on_both and not test.get_closest_marker("cluster") and "database" in metafunc.fixturenames:
        kinds = ["sqlite", pytest.param("postgresql", marks=pytest.mark.cluster)]
        metafunc.parametrize("database", kinds, indirect=True)


@pytest.fixture(scope="session", autouse=True)
def quick_starts(tmp_path_factory):
    """Every server that is started would otherwise compile the templates again."""
    with pytest.MonkeyPatch.context() as patched:
        patched.setenv("CARDTABLE_TEMPLATE_CACHE", str(tmp_path_factory.mktemp("templates")))
        yield


@pytest.fixture(scope="session")
def postgres():
    with closing(Postgres(durable=False)) as running:
        running.start()
        yield running


@pytest.fixture
def database(request, tmp_path):
    """The URL of a new database: PostgreSQL for a test marked `cluster`, else SQLite."""
    if request.node.get_closest_marker("cluster"):
        from tests.cluster.databases import new_database  # only these tests need psycopg

        with new_database(request.getfixturevalue("postgres")) as url:
            yield url
    else:
        yield f"sqlite:///{tmp_path}/rooms.db"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server with quick bots, for every test that needs no settings of its own."""
    shared = ServerProcess(f"sqlite:///{tmp_path_factory.mktemp('server')}/rooms.db")
    yield shared
    log = shared.log
    shared.close()
    assert " ERROR " not in log, log


@pytest.fixture(scope="session")
def polyglot(tmp_path_factory):
    """A server that also speaks the made-up language."""
    folder = tmp_path_factory.mktemp("polyglot")
    write_catalogue(folder)
    with closing(ServerProcess(f"sqlite:///{folder}/rooms.db", catalogues=folder)) as running:
        yield running
        assert " ERROR " not in running.log, running.log


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty SQLite database. Copying it is far quicker than running the migrations for each server."""
    path = tmp_path_factory.mktemp("migrated") / "rooms.db"
    migrate(connect(read_url(f"sqlite:///{path}"), 10))
    return path


@pytest.fixture(scope="session")
def migrated_postgres(postgres):
    """The same, for the tests that run on both."""
    from tests.cluster.databases import new_database

    with new_database(postgres) as url:
        migrate(connect(read_url(url), 10))
        yield url


@pytest.fixture
def start_server(request, database, migrated):
    """Starts servers with settings of their own. With `process=True` one can be killed."""
    with ExitStack() as running:

        def start(process=False, **settings):
            kind = ServerProcess if process else ServerThread
            settings = {"database": database, **settings}
            path = Path(database.removeprefix("sqlite:///"))
            if settings["database"] == f"sqlite:///{path}" and not path.exists():
                shutil.copy(migrated, path)
            elif database.startswith("postgresql") and request.node.get_closest_marker("both_databases"):
                from tests.cluster.databases import fill_if_empty

                postgres, template = map(request.getfixturevalue, ("postgres", "migrated_postgres"))
                fill_if_empty(postgres, database, template)
            return running.enter_context(closing(kind(**settings)))

        yield start


@pytest.fixture
def service():
    """A browser's push service."""
    with closing(PushService()) as running:
        yield running
