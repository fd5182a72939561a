"""Writes the manual's tables of settings from their declarations. Usage: python -m scripts.settings_tables"""

from collections.abc import Iterator
from pathlib import Path

from pydantic.fields import FieldInfo

from app.settings import GROUPS
from app.site_settings import SiteSettings

MANUAL = Path(__file__).resolve().parent.parent / "docs" / "hosting.md"
MARK = "<!-- The rest is written by `python -m scripts.settings_tables`. -->\n"


def _default(field: FieldInfo) -> str:
    if field.default is None or field.default == "":
        return "unset"
    if isinstance(field.default, bool):
        return "`on`" if field.default else "`off`"
    return f"`{field.default:g}`" if isinstance(field.default, float) else f"`{field.default}`"


def _lines() -> Iterator[str]:
    groups: list[type[SiteSettings]] = [SiteSettings, *GROUPS]
    for group in groups:
        yield f"\n### {group.__doc__}\n\n| Name | Default | Meaning |\n|---|---|---|\n"
        for name, field in group.model_fields.items():
            if group is SiteSettings or name not in SiteSettings.model_fields:
                yield f"| `{name.upper()}` | {_default(field)} | {field.description} |\n"


def up_to_date(manual: str) -> str:
    return manual[: manual.index(MARK)] + MARK + "".join(_lines())


if __name__ == "__main__":
    MANUAL.write_text(up_to_date(MANUAL.read_text(encoding="utf-8")), encoding="utf-8")
