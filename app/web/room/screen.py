"""A room's page at one moment, for everyone who sees the same, and the push that leads to it."""

import itertools
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from app.rooms.live import LiveRoom
from app.rooms.outlook.history import OutlookHistory
from app.rooms.roster import Visitor
from app.store.values import Member
from app.web.game_kit import GameKit
from app.web.http.links import Link
from app.web.language.words import LANGUAGE
from app.web.rendering.regions import Region, as_utf8, cached_region, changed_pushes
from app.web.rendering.slots import Slots
from app.web.rendering.templates import macro
from app.web.room.aids import NO_AID, aid_region
from app.web.room.live_scene import scene_of
from app.web.room.log import LogCursor, Reader, has_lines_to_reveal, log_since
from app.web.room.notes import closing_news
from app.web.room.outlook import outlook_region
from app.web.room.past import past_scene
from app.web.room.people import people_regions
from app.web.table.scene import Scene
from app.web.table.words import CUT_SHORT
from engine.take_backs import RevocableMatch

_serials = itertools.count()


@dataclass(slots=True)
class PageViewer:
    member: Member | None
    slots: Slots
    is_big: bool = False
    looks_back_to: int | None = None  # an earlier position, as a length of the log


def page_viewer(live: LiveRoom, visitor: Visitor, is_big: bool, slots: Slots) -> PageViewer:
    """A big screen is for all to read. It can host, but never shows the cards of whoever opened it."""
    member = live.state.roster.by_player.get(visitor)
    if is_big:
        hosts = member is not None and live.presence.is_host(member)
        member = Member(member.id, host=member.host) if member and hosts else None
    return PageViewer(member, slots, is_big)


def screen_for(
    live: LiveRoom, kit: GameKit, viewer: PageViewer, link: Link, earlier: "Screen | None" = None
) -> "Screen":
    member = viewer.member
    history = None if member and member.seat is not None else live.follow_outlook()
    if viewer.looks_back_to:
        return Screen(live, kit, viewer, link, history, earlier)
    # A big screen acts out the moves that it has missed, so it depends on what it showed before.
    shown_before = viewer.is_big and (earlier and earlier._log_cursor, "big")
    key = ("page", member and member.id, link, shown_before, LANGUAGE.get(), history and history.seq)
    return live.cached(key, Screen, live, kit, viewer, link, history, earlier)


@dataclass(frozen=True, slots=True)
class _Frame:
    """The part of a screen that most moves leave alone, and which is then carried over."""

    made_from: object
    layout: object  # when it changes, the whole page is sent
    reader: Reader
    people: list[Region]


def _frame(live: LiveRoom, kit: GameKit, viewer: PageViewer, link: Link, earlier: "Screen | None") -> _Frame:
    state, room, member = live.state, live.state.room, viewer.member
    made_from = (room.without_version(), live.presence, member)
    if earlier and earlier.frame.made_from == made_from:
        return earlier.frame
    layout = (
        room.match,
        room.redactions,
        member and member.seat,
        state.roster.names if state.match else None,
    )
    reader = Reader(
        member,
        live.presence.is_host(member),
        not viewer.is_big and (not member or member.seat is None),
        viewer.slots,
    )
    people = people_regions(live, member, link, viewer.is_big, viewer.slots, kit.aid is not None)
    return _Frame(made_from, layout, reader, people)


def _call(scene: Scene[Any]) -> str:
    """What the table wants of its viewer."""
    if scene.seat is None or scene.between_rounds:
        return ""
    if scene.seat in scene.awaited:
        return "turn"
    return "request" if scene.seat in scene.invited and scene.seat not in scene.declined else ""


def _swap(element_id: str, how: str, html: str) -> bytes:
    return as_utf8(f'<hx-partial id="{element_id}" hx-swap="{how}">{html}</hx-partial>')


class Screen:
    __slots__ = (
        "_call",
        "_log_cursor",
        "_past",
        "_position",
        "_presenter",
        "_pushes",
        "_regions",
        "_serial",
        "_table",
        "frame",
    )

    def __init__(
        self,
        live: LiveRoom,
        kit: GameKit,
        viewer: PageViewer,
        link: Link,
        history: OutlookHistory | None,
        earlier: "Screen | None",
    ) -> None:
        state, match = live.state, live.state.match
        self._presenter, self._serial = kit.presenter, next(_serials)
        self._pushes: dict[int | None, bytes | None] = {}
        self._log_cursor = LogCursor(match.seq if match else 0, state.last_note, state.ending is not None)
        self.frame: _Frame = _frame(live, kit, viewer, link, earlier)
        self._past, self._call = viewer.looks_back_to, ""
        self._regions: list[Region] = self.frame.people
        if match:
            comparable = earlier if earlier and earlier.frame.layout == self.frame.layout else None
            self._table: list[Region] = self._table_regions(live, match, viewer, comparable)
            self._regions = self._regions + self._table
            seat = viewer.member.seat if viewer.member else None
            if kit.aid:
                self._regions.append(NO_AID if self._past else aid_region(state, kit, seat))
            if seat is None:
                self._regions.append(outlook_region(live, history, self._past))
        position = (self._log_cursor.seq, state.room.match, self._call, self._past)
        self._position = cached_region("position", "room/screen.html", "position", *position)

    def _table_regions(
        self, live: LiveRoom, match: RevocableMatch, viewer: PageViewer, earlier: "Screen | None"
    ) -> list[Region]:
        seat = viewer.member.seat if viewer.member else None
        if self._past:
            if earlier and earlier._past == self._past:
                return earlier._table
            return self._presenter.regions(past_scene(live, match, self._past, seat))
        scene = scene_of(live, match, seat)
        if scene.ending in CUT_SHORT:
            scene = scene._replace(why_ended=closing_news(live.state, viewer.slots))
        if viewer.is_big and earlier and not earlier._past:
            since = match.events_for(None, earlier._log_cursor.seq)
            scene = scene._replace(missed=[each for each in since if each.seq < match.latest_move_at])
        elif scene.seat is None:
            # A new outlook makes a new screen, of the same table.
            return live.cached(("table", LANGUAGE.get()), self._presenter.regions, scene)
        self._call = _call(scene)
        return self._presenter.regions(scene)

    @property
    def position(self) -> Markup:
        return self._position.html()

    def _whole_log(self, live: LiveRoom) -> Markup:
        return Markup(log_since(live.state, self._presenter, self.frame.reader, LogCursor()))

    def whole(self, live: LiveRoom) -> Markup:
        log = self._whole_log(live)
        stage = self._presenter.stage if live.state.match else None
        regions = {region.id: region.html() for region in self._regions}
        layout = macro("room/screen.html", "screen")
        return Markup(
            layout(live.state.game, stage, regions, log, live.id, live.settings.root, live.settings.site_name)
        )

    def push(self, live: LiveRoom, earlier: "Screen | None") -> bytes | None:
        """What turns a page that shows `earlier` into this one. Made once for all who need it."""
        key = earlier._serial if earlier else None
        if key not in self._pushes:
            self._pushes[key] = self._changes(live, earlier)
        return self._pushes[key]

    def _changes(self, live: LiveRoom, earlier: "Screen | None") -> bytes | None:
        language = LANGUAGE.get()
        if earlier is None or earlier.frame.layout != self.frame.layout:
            parts = [_swap("screen", "innerMorph", self.whole(live))]
        else:
            parts = changed_pushes(self._regions, earlier._regions, language)
            if has_lines_to_reveal(live.state, self.frame.reader, earlier._log_cursor):
                parts.append(_swap("log", "innerMorph", self._whole_log(live)))
            elif log := log_since(live.state, self._presenter, self.frame.reader, earlier._log_cursor):
                parts.append(_swap("log", "beforeend", log))
            if not parts and earlier._position.shows == self._position.shows:
                return None
        parts.append(self._position.push(language))
        return b"".join(parts)
