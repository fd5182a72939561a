"""A room's page at one moment, for everyone who sees the same, and the push that leads to it."""

import itertools
from typing import NamedTuple

from markupsafe import Markup

from app.rooms.keys import Caller
from app.rooms.live import LiveRoom
from app.store.values import Member
from app.web.http.links import Link
from app.web.language.words import LANGUAGE
from app.web.rendering.regions import Region, cached_region
from app.web.rendering.templates import macro
from app.web.room.live_scene import scene_of
from app.web.room.log import LogCursor, log_since
from app.web.room.people import people_regions
from app.web.table.scene import Presenter

_serials = itertools.count()


class PageViewer(NamedTuple):
    member: Member | None
    is_big: bool = False


def page_viewer(live: LiveRoom, caller: Caller, is_big: bool) -> PageViewer:
    """A big screen is for all to read. It can host, but never shows the cards of whoever opened it."""
    member = live.state.roster.by_token.get(caller)
    if is_big:
        hosts = member is not None and live.presence.is_host(member)
        member = Member(member.id, host=member.host) if member and hosts else None
    return PageViewer(member, is_big)


def screen_for(
    live: LiveRoom, presenter: Presenter, viewer: PageViewer, link: Link, earlier: "Screen | None" = None
) -> "Screen":
    # A big screen acts out the moves that it has missed, so it depends on what it showed before.
    shown_before = viewer.is_big and (earlier and earlier._log_cursor, "big")
    key = ("page", viewer.member and viewer.member.id, link, shown_before, LANGUAGE.get())
    return live.cached(key, Screen, live, presenter, viewer, link, earlier)


class _Frame(NamedTuple):
    """The part of a screen that most moves leave alone, and which is then carried over."""

    made_from: object
    layout: object  # when it changes, the whole page is sent
    viewer: Member | None
    people: list[Region]


def _frame(live: LiveRoom, viewer: Member | None, link: Link, earlier: "Screen | None") -> _Frame:
    state, room = live.state, live.state.room
    made_from = (live.cached("room", room.without_version), live.presence, viewer)
    if earlier and earlier.frame.made_from == made_from:
        return earlier.frame
    layout = (room.match, viewer and viewer.seat, state.roster.names if state.match else None)
    return _Frame(made_from, layout, viewer, people_regions(live, viewer, link))


class Screen:
    __slots__ = ("_log_cursor", "_position", "_presenter", "_pushes", "_regions", "_serial", "frame")

    def __init__(
        self,
        live: LiveRoom,
        presenter: Presenter,
        viewer: PageViewer,
        link: Link,
        earlier: "Screen | None",
    ) -> None:
        room, match = live.state.room, live.state.match
        self._presenter, self._serial = presenter, next(_serials)
        self._pushes: dict[int | None, str | None] = {}
        self._log_cursor = LogCursor(match.seq if match else 0, live.state.last_note)
        self.frame: _Frame = _frame(live, viewer.member, link, earlier)
        self._regions: list[Region] = self.frame.people
        seat = viewer.member.seat if viewer.member else None
        call = ""
        if match:
            scene = scene_of(live, match, seat)
            if viewer.is_big and earlier and earlier.frame.layout == self.frame.layout:
                since = match.events_for(None, earlier._log_cursor.seq)
                scene = scene._replace(missed=[each for each in since if each.seq < match.latest_move_at])
            self._regions = [*self._regions, *presenter.regions(scene)]
            if scene.between_rounds:
                call = ""
            elif seat in scene.awaited:
                call = "turn"
            elif seat in scene.invited and seat not in scene.declined:
                call = "request"
        self._position = cached_region(
            "position", "room/screen.html", "position", self._log_cursor.seq, room.match, call
        )

    @property
    def position(self) -> Markup:
        return self._position.html()

    def whole(self, live: LiveRoom) -> Markup:
        log = Markup(log_since(live.state, self._presenter, self.frame.viewer, LogCursor()))
        stage = self._presenter.stage if live.state.match else None
        regions = {region.id: region.html() for region in self._regions}
        layout = macro("room/screen.html", "screen")
        return Markup(layout(live.state.game, stage, regions, log, live.id, live.settings.root))

    def push(self, live: LiveRoom, earlier: "Screen | None") -> str | None:
        """What turns a page that shows `earlier` into this one. Made once for all who need it."""
        key = earlier._serial if earlier else None
        if key not in self._pushes:
            self._pushes[key] = self._changes(live, earlier)
        return self._pushes[key]

    def _changes(self, live: LiveRoom, earlier: "Screen | None") -> str | None:
        language = LANGUAGE.get()
        if earlier is None or earlier.frame.layout != self.frame.layout:
            parts = [f'<hx-partial id="screen" hx-swap="innerMorph">{self.whole(live)}</hx-partial>']
        else:
            parts = [
                now.push(language)
                for now, then in zip(self._regions, earlier._regions, strict=True)
                if now is not then and now.shows != then.shows
            ]
            if log := log_since(live.state, self._presenter, self.frame.viewer, earlier._log_cursor):
                parts.append(f'<hx-partial id="log" hx-swap="beforeend">{log}</hx-partial>')
            if not parts and earlier._position.shows == self._position.shows:
                return None
        parts.append(self._position.push(language))
        return "".join(parts)
