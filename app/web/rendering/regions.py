"""The parts of a page that are pushed one by one.

A region is named by what it shows, so an unchanged one is neither rendered nor sent again, and viewers who
see the same thing share one render.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from app.web.rendering.templates import macro

_RENDERS_KEPT = 4096


class Region(NamedTuple):
    """One element with this `id`, made by calling a template's macro with `props` and nothing else."""

    id: str
    template: str
    macro: str
    props: tuple[Hashable, ...]


@lru_cache(maxsize=4 * _RENDERS_KEPT)
def cached_region(element_id: str, template: str, name: str, *props: Hashable) -> Region:
    """A region that most moves leave alone or bring back. As one object, it is compared at a glance."""
    return Region(element_id, template, name, props)


@lru_cache(maxsize=_RENDERS_KEPT)
def render(region: Region) -> Markup:
    return Markup(macro(region.template, region.macro)(*region.props))


@lru_cache(maxsize=2 * _RENDERS_KEPT)
def fragment(template: str, name: str, *props: Hashable) -> Markup:
    """A piece of a region that recurs more often than the whole does, and so is rendered once and kept."""
    return Markup(macro(template, name)(*props))


@lru_cache(maxsize=_RENDERS_KEPT)
def as_push(region: Region) -> str:
    """The region as htmx takes it from a socket, to morph it into the page."""
    html = macro(region.template, region.macro)(*region.props)
    return macro("room/pushes.raw.html", "region")(region.id, html)
