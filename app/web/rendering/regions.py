"""The parts of a page that are pushed one by one.

A region is named by what it shows, so an unchanged one is neither rendered nor sent again. Viewers who
are given the same region, and read the same language, share one render.
"""

import re
from collections.abc import Hashable
from functools import lru_cache
from itertools import compress
from operator import is_not
from typing import Any

from markupsafe import Markup

from app.web.language.catalogues import Language
from app.web.language.words import LANGUAGE, cached_by_language
from app.web.rendering.templates import macro

_IN_PLACE = ' hx-swap-oob="outerMorph"'


def as_utf8(html: str) -> bytes:
    """Pushes are joined as bytes: in a `str`, one curly quote would double the size of all the rest."""
    return html.encode(errors="replace")  # half a surrogate pair must not stop everyone's push


def _as_push(element_id: str, html: str) -> bytes:
    """The element names its own place. A wrapper that named it again would add a tenth to the bytes."""
    plain = str.strip(html)  # the methods of `Markup` would escape what is put in
    return as_utf8(plain.replace(f' id="{element_id}"', f'{_IN_PLACE} id="{element_id}"', 1))


class Region:
    """One element with this `id`, made by calling a template's macro with `props` and nothing else."""

    __slots__ = ("_pushes", "id", "shows")

    def __init__(self, element_id: str, template: str, name: str, *props: Hashable) -> None:
        self.id = element_id
        self.shows: Any = (template, name, *props)
        self._pushes: dict[Language, bytes] = {}

    def html(self) -> Markup:
        return Markup(self.push(LANGUAGE.get()).decode().replace(_IN_PLACE, "", 1))

    def push(self, language: Language) -> bytes:
        """As htmx takes it from a socket."""
        push = self._pushes.get(language)
        if push is None:
            template, name, *props = self.shows
            push = self._pushes[language] = _as_push(self.id, macro(template, name)(*props))
        return push


class ReadyRegion(Region):
    """One that seldom recurs whole, so its HTML is put together at once, in its viewer's language."""

    __slots__ = ("_push",)

    def __init__(self, element_id: str, html: str) -> None:
        self.id = element_id
        self.shows = self._push = _as_push(element_id, html)

    def push(self, language: Language) -> bytes:
        return self._push


def changed_pushes(regions: list[Region], earlier: list[Region], language: Language) -> list[bytes]:
    # Most are the very same objects as before, and those are passed over without a step of Python.
    others = compress(zip(regions, earlier, strict=True), map(is_not, regions, earlier))
    return [now.push(language) for now, then in others if now.shows != then.shows]


# For a small region that most moves leave alone or bring back, in any room.
cached_region = lru_cache(maxsize=16384)(Region)
# For one that several viewers see at one moment, and that seldom comes back.
shared_region = lru_cache(maxsize=2048)(Region)


@cached_by_language(8192)
def fragment(template: str, name: str, *props: Hashable) -> str:
    """A piece of a region that recurs more often than the whole does, and so is rendered once and kept."""
    return str(macro(template, name)(*props))


class Blanks:
    """HTML with named places in single braces. Filling them takes a fraction of `str.format`'s time."""

    __slots__ = ("_names", "_parts")

    def __init__(self, html: str) -> None:
        self._parts = re.split(r"\{(\w+)\}", html)
        self._names = self._parts[1::2]

    def fill(self, **html: str) -> str:
        parts = self._parts.copy()
        parts[1::2] = map(html.__getitem__, self._names)
        return "".join(parts)


@cached_by_language(2048)
def blanks(template: str, name: str, *props: Hashable) -> Blanks:
    return Blanks(str(macro(template, name)(*props)))
