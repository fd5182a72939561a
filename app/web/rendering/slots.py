"""The places in the core's templates that features fill."""

from collections.abc import Mapping, Sequence
from typing import Any

from jinja2.environment import TemplateModule
from markupsafe import Markup

from app.paths import TEMPLATES
from app.web.rendering.templates import templates


class Slots:
    """Calling it joins what each feature's macro of that name gives. A site makes its own once, so a region
    that is given it is shared between that site's viewers.
    """

    def __init__(
        self, modules: Sequence[TemplateModule] = (), by_kind: Mapping[str, "Slots"] | None = None
    ) -> None:
        self._modules, self._by_kind = modules, by_kind or {}

    def __call__(self, name: str, *args: object) -> Markup:
        macros = (getattr(module, name) for module in self._modules if hasattr(module, name))
        return Markup("").join(Markup(macro(*args)).strip() for macro in macros)

    def of_kind(self, kind: str | None) -> "Slots":
        """Only those of the feature that makes this kind of room."""
        return self._by_kind.get(kind or "", NO_SLOTS)


NO_SLOTS = Slots()


def slots_module(feature: str, values: dict[str, Any]) -> list[TemplateModule]:
    """Empty for a feature that fills none."""
    name = f"features/{feature}/slots.html"
    return [templates.get_template(name).make_module(values)] if (TEMPLATES / name).is_file() else []
