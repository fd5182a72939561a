"""Where the templates, static files and migrations are: inside a wheel, or beside a checkout's packages."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

TEMPLATES = _DATA / "templates"
STATIC = _DATA / "static"
MIGRATIONS = _DATA / "migrations"
CATALOGUES = _PACKAGE / "locales"
