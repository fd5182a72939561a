from contextlib import ExitStack, closing

import pytest

from deploy.programs import Nginx
from tests.browser.conftest import browser, visitor  # noqa: F401 - fixtures


@pytest.fixture
def new_nginx():
    with ExitStack() as running:
        yield lambda **how: running.enter_context(closing(Nginx(**how)))
