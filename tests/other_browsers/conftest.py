"""Firefox and WebKit, driven by Selenium. `make test-browsers` says what they need."""

import os
import shutil
import sysconfig
from pathlib import Path

import pytest
from selenium import webdriver

from tests.support.chromium import with_known_fonts

os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

QUIET_FIREFOX = {
    "app.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
}


def program(name):
    return shutil.which(name) or pytest.fail(f"These tests need {name}. The Makefile says where to get it.")


def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = str(Path(program("firefox-esr")).resolve())
    options.add_argument("--headless")
    options.enable_bidi = True
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    driver = webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"), env=environment))
    phone = {"width": 375, "height": 667}
    driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=phone)
    return driver


def webkit(environment):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/webkit2gtk-4.1/MiniBrowser"
    options.add_argument("--automation")
    driver = webdriver.WebKitGTK(
        options, webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    )
    driver.set_window_size(740, 420)  # it cannot be as narrow as a phone, so it lies on its side
    return driver


@pytest.fixture(params=[firefox, webkit])
def driver(request, tmp_path_factory):
    environment = with_known_fonts(tmp_path_factory.mktemp("fonts"))
    with request.param(environment) as running:
        # Selenium would wait for ever for a browser that has stopped answering.
        running.command_executor.client_config.timeout = 30
        yield running
