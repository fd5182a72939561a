"""The parts of a page that are pushed one by one.

A region is named by what it shows, so an unchanged one is neither rendered nor sent again. Viewers who
are given the same region, and read the same language, share one render.
"""

from collections.abc import Hashable
from functools import lru_cache

from markupsafe import Markup

from app.web.language.catalogues import Language
from app.web.language.words import LANGUAGE, cached_by_language
from app.web.rendering.templates import macro


class Region:
    """One element with this `id`, made by calling a template's macro with `props` and nothing else."""

    __slots__ = ("_pushes", "id", "shows")

    def __init__(self, element_id: str, template: str, name: str, *props: Hashable) -> None:
        self.id, self.shows = element_id, (template, name, props)
        self._pushes: dict[Language, str] = {}

    def html(self) -> Markup:
        return Markup(self.push(LANGUAGE.get()).partition(">")[2].removesuffix("</hx-partial>"))

    def push(self, language: Language) -> str:
        """As htmx takes it from a socket. The page makes morphing it into place htmx's default."""
        push = self._pushes.get(language)
        if push is None:
            template, name, props = self.shows
            html = macro(template, name)(*props)
            push = self._pushes[language] = f'<hx-partial id="{self.id}">{html}</hx-partial>'
        return push


# For a small region that most moves leave alone or bring back, in any room.
cached_region = lru_cache(maxsize=16384)(Region)
# For one that several viewers see at one moment, and that seldom comes back.
shared_region = lru_cache(maxsize=2048)(Region)


@cached_by_language(8192)
def fragment(template: str, name: str, *props: Hashable) -> Markup:
    """A piece of a region that recurs more often than the whole does, and so is rendered once and kept."""
    return Markup(macro(template, name)(*props))
