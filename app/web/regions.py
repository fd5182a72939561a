"""The parts of a page that are pushed one by one.

A region is named by what it shows, so an unchanged one is neither rendered nor sent again, and viewers who
see the same thing share one render.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from app.web.templating import macro

_RENDERS_KEPT = 4096


class Region(NamedTuple):
    """One element with this `id`, made by calling a template's macro with `props` and nothing else."""

    id: str
    template: str
    macro: str
    props: tuple[Hashable, ...]


@lru_cache(maxsize=4 * _RENDERS_KEPT)
def lasting(element_id: str, template: str, name: str, *props: Hashable) -> Region:
    """A region that most moves leave alone or bring back. As one object, it is compared at a glance."""
    return Region(element_id, template, name, props)


def _html(region: Region) -> str:
    return str(macro(region.template, region.macro)(*region.props)).strip()


@lru_cache(maxsize=_RENDERS_KEPT)
def render(region: Region) -> Markup:
    return Markup(_html(region))


@lru_cache(maxsize=_RENDERS_KEPT)
def as_push(region: Region) -> str:
    """The region as htmx takes it from a socket, to morph it into the page."""
    tag, _, rest = _html(region).partition(" ")
    return f'{tag} hx-swap-oob="outerMorph" {rest}'
