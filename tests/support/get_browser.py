"""Make sure that the tests have a browser: an installed Chromium, else Playwright's, else the system's."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import Error, sync_playwright

from tests.support.chromium import find_chromium

PACKAGE_MANAGERS = {
    "apt-get": [
        ["update"],
        ["install", "--yes", "--no-install-recommends", "chromium", "fonts-liberation"],
        ["install", "--yes", "--no-install-recommends", "chromium-headless-shell"],
    ],
    "dnf": [["install", "--assumeyes", "chromium"]],
    "pacman": [["--sync", "--noconfirm", "chromium"]],
    "zypper": [["--non-interactive", "install", "chromium"]],
}
ADVICE = """The tests need Chromium, and none could be found or installed. Do one of these, then try again:
  - install your system's package, for example: sudo apt-get install chromium
  - install Playwright's, with its libraries:   .venv/bin/playwright install --with-deps chromium"""


def launch_failure():
    """Why the browser does not start, or None if it does."""
    with sync_playwright() as playwright:
        try:
            playwright.chromium.launch(executable_path=find_chromium()).close()
        except Error as error:
            return error.message.splitlines()[0]
    return None


def install_playwrights():
    subprocess.run([sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"], check=False)


def install_system_package():
    manager = next(filter(shutil.which, PACKAGE_MANAGERS), None)
    # Never wait for a password: `make test` may have no terminal.
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if manager and (not as_root or shutil.which("sudo")):
        for arguments in PACKAGE_MANAGERS[manager]:
            subprocess.run([*as_root, manager, *arguments], check=False)


def main():
    for whose, install in (("Playwright's", install_playwrights), ("the system's", install_system_package)):
        if not launch_failure():
            return
        print(f"No browser starts yet. Installing {whose} Chromium.", flush=True)
        install()
    if failure := launch_failure():
        sys.exit(f"{failure}\n{ADVICE}")


def suggest_the_shell():
    if (found := find_chromium()) and "headless" not in found and shutil.which("apt-get"):
        print("The browser tests are much quicker after: sudo apt-get install chromium-headless-shell")


if __name__ == "__main__":
    main()
    suggest_the_shell()
