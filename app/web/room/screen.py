"""A room's page at one moment, for everyone who sees the same, and the push that leads to it."""

import itertools
from typing import NamedTuple

from markupsafe import Markup

from app.rooms.keys import Caller
from app.rooms.live import LiveRoom
from app.store.values import Member
from app.web.links import Link
from app.web.presenters import PRESENTERS
from app.web.regions import Region, as_push, render
from app.web.room.company import company_regions
from app.web.room.journal import Bookmark, journal_since
from app.web.room.staging import scene_of
from app.web.templating import macro

_serials = itertools.count()


def screen_for(live: LiveRoom, caller: Caller, link: Link, earlier: "Screen | None" = None) -> "Screen":
    viewer = live.situation.roster.by_token.get(caller)
    key = ("page", viewer and viewer.id, link)
    return live.shared(key, Screen, live, viewer, link, earlier)


class _Frame(NamedTuple):
    """The part of a screen that most moves leave alone, and which is then carried over."""

    made_from: object
    layout: object  # when it changes, the whole page is sent
    viewer: Member | None
    company: list[Region]


def _frame(live: LiveRoom, viewer: Member | None, link: Link, earlier: "Screen | None") -> _Frame:
    situation, room = live.situation, live.situation.room
    made_from = (room[2:], live.standing, viewer)
    if earlier and earlier.frame.made_from == made_from:
        return earlier.frame
    layout = (room.match, viewer and viewer.seat, situation.roster.names if situation.match else None)
    return _Frame(made_from, layout, viewer, company_regions(live, viewer, link))


class Screen:
    __slots__ = ("_bookmark", "_position", "_pushes", "_regions", "_serial", "frame")

    def __init__(self, live: LiveRoom, viewer: Member | None, link: Link, earlier: "Screen | None") -> None:
        situation = live.situation
        room, match = situation.room, situation.match
        self._serial = next(_serials)
        self._pushes: dict[int | None, str | None] = {}
        self._bookmark = Bookmark(match.seq if match else 0, situation.last_note)
        self.frame: _Frame = _frame(live, viewer, link, earlier)
        self._regions: list[Region] = self.frame.company
        seat = viewer.seat if viewer else None
        call = ""
        if match:
            scene = scene_of(live, match, seat)
            self._regions = [*self._regions, *PRESENTERS[room.game].regions(scene)]
            if seat in scene.awaited:
                call = ' data-call="turn"'
            elif seat in scene.invited and seat not in scene.declined:
                call = ' data-call="request"'
        self._position = (
            f'id="position" data-seq="{self._bookmark.seq}" data-match="{room.match}"{call} hidden'
        )

    @property
    def position(self) -> Markup:
        return Markup(f"<i {self._position}></i>")

    def whole(self, live: LiveRoom) -> Markup:
        game = live.situation.game
        journal = Markup(journal_since(live.situation, self.frame.viewer, Bookmark()))
        stage = PRESENTERS[game.id].stage if live.situation.match else None
        regions = {region.id: render(region) for region in self._regions}
        layout = macro("room/screen.html", "screen")
        return Markup(layout(game, stage, regions, journal, live.id, live.settings.root))

    def push(self, live: LiveRoom, earlier: "Screen | None") -> str | None:
        """What turns a page that shows `earlier` into this one. Made once for all who need it."""
        key = earlier._serial if earlier else None
        if key not in self._pushes:
            parts = self._changes(live, earlier)
            is_news = parts or earlier is None or earlier._position != self._position
            position = f'<i hx-swap-oob="true" {self._position}></i>'
            self._pushes[key] = "".join([*parts, position]) if is_news else None
        return self._pushes[key]

    def _changes(self, live: LiveRoom, earlier: "Screen | None") -> list[str]:
        if earlier is None or earlier.frame.layout != self.frame.layout:
            return [f'<div id="screen" hx-swap-oob="innerMorph">{self.whole(live)}</div>']
        parts = [
            as_push(now)
            for now, then in zip(self._regions, earlier._regions, strict=True)
            if now is not then and now != then
        ]
        if journal := journal_since(live.situation, self.frame.viewer, earlier._bookmark):
            parts.append(f'<ol id="log" hx-swap-oob="beforeend">{journal}</ol>')
        return parts
