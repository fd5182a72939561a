"""Which browser the tests drive."""

import os
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path
from xml.sax.saxutils import escape

INSTALLED = (
    "chromium-headless-shell",  # it has no windows to draw, so a page costs far less
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_FONT_CONFIG = """<fontconfig>
  <dir>{folder}</dir>
  <cachedir>{folder}/cache</cachedir>
  <alias><family>monospace</family><prefer><family>DejaVu Sans Mono</family></prefer></alias>
  <alias><family>sans-serif</family><prefer><family>DejaVu Sans</family></prefer></alias>
  <match target="font"><edit name="hintstyle"><const>hintnone</const></edit></match>
</fontconfig>"""


def find_chromium() -> str | None:
    """The path of an installed Chromium, or None for Playwright's own."""
    return next(filter(None, map(_working, INSTALLED)), None)


def with_known_fonts(folder: Path) -> dict[str, str]:
    """An environment in which a browser on Linux has the same fonts on every machine.

    Pages get Roboto, as on Android. DejaVu, which matplotlib brings, has what that lacks and is far wider.
    """
    dejavu = Path(find_spec("matplotlib").origin).with_name("mpl-data") / "fonts/ttf"
    for font in (*Path(__file__).with_name("fonts").glob("*.ttf"), *dejavu.glob("DejaVuSans*.ttf")):
        if "Display" not in font.name:
            (folder / font.name).symlink_to(font)
    (folder / "fonts.conf").write_text(_FONT_CONFIG.format(folder=escape(str(folder))))
    return {**os.environ, "FONTCONFIG_FILE": str(folder / "fonts.conf")}


def _working(name: str) -> str | None:
    path = shutil.which(name)
    # Without snap, Ubuntu's chromium-browser is a script that only tells you to install it.
    if path and subprocess.run([path, "--version"], capture_output=True, check=False).returncode == 0:
        return path
    return None
