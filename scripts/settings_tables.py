"""Writes the manual's tables of settings from their declarations. Usage: python -m scripts.settings_tables"""

from collections.abc import Iterator, Mapping
from pathlib import Path

from pydantic.fields import FieldInfo

from app.settings import GROUPS
from app.site_settings import SiteSettings

DOCS = Path(__file__).resolve().parent.parent / "docs"
MARK = "<!-- The rest is written by `python -m scripts.settings_tables`. -->\n"


def _default(field: FieldInfo) -> str:
    if field.default is None or field.default == "":
        return "unset"
    if isinstance(field.default, bool):
        return "`on`" if field.default else "`off`"
    return f"`{field.default:g}`" if isinstance(field.default, float) else f"`{field.default}`"


def _table(fields: Mapping[str, FieldInfo]) -> Iterator[str]:
    yield "\n| Name | Default | Meaning |\n|---|---|---|\n"
    for name, field in fields.items():
        yield f"| `{name.upper()}` | {_default(field)} | {field.description} |\n"


def _wanted() -> dict[str, FieldInfo]:
    return {name: field for name, field in SiteSettings.model_fields.items() if field.json_schema_extra}


def _for_tuning() -> Iterator[str]:
    groups: list[type[SiteSettings]] = [SiteSettings, *GROUPS]
    for group in groups:
        elsewhere = _wanted() if group is SiteSettings else SiteSettings.model_fields
        yield f"\n### {group.__doc__}\n"
        yield from _table({name: each for name, each in group.model_fields.items() if name not in elsewhere})


def up_to_date() -> dict[str, str]:
    """The pages, by their names."""
    tables = {"hosting.md": _table(_wanted()), "tuning.md": _for_tuning()}
    return {
        name: (DOCS / name).read_text(encoding="utf-8").partition(MARK)[0] + MARK + "".join(lines)
        for name, lines in tables.items()
    }


if __name__ == "__main__":
    for page, text in up_to_date().items():
        (DOCS / page).write_text(text, encoding="utf-8")
