"""Which browser the tests drive."""

import shutil
import subprocess

INSTALLED = (
    "chromium-headless-shell",  # it has no windows to draw, so a page costs far less
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_chromium() -> str | None:
    """The path of an installed Chromium, or None for Playwright's own."""
    return next(filter(None, map(_working, INSTALLED)), None)


def _working(name: str) -> str | None:
    path = shutil.which(name)
    # Without snap, Ubuntu's chromium-browser is a script that only tells you to install it.
    if path and subprocess.run([path, "--version"], capture_output=True, check=False).returncode == 0:
        return path
    return None
