"""What a page's socket sends and receives."""

import json
from contextvars import Context
from dataclasses import replace
from typing import Literal

from starlette.requests import HTTPConnection

from app import clock
from app.errors import NotAllowed
from app.rooms.actions import gallery, talk
from app.rooms.actions.play import MatchCursor
from app.server.right_of_way import right_of_way
from app.store.values import scope_of_room
from app.web.api.moves import make_move, read_move, take_back
from app.web.api.schemas import Said, SeenState, SentMove
from app.web.http.bodies import as_model, whole_number
from app.web.http.limits import address_of
from app.web.http.links import room_link
from app.web.http.refusals import error_json
from app.web.http.visits import Visit, as_author
from app.web.language.words import LANGUAGE
from app.web.me.inviting import invite
from app.web.rendering.regions import Region, cached_region
from app.web.rendering.templates import macro
from app.web.room.commands import find_command
from app.web.room.guide import Deed
from app.web.room.menu import menu_region, strangers
from app.web.room.past import position_near
from app.web.room.screen import PageViewer, Screen, page_viewer, screen_for
from app.web.site import site_of
from engine.entries import Json
from engine.refusals import Refusal


class PageChannel:
    is_page = True
    _latest: Screen

    def __init__(self, connection: HTTPConnection, visit: Visit) -> None:
        self._connection, self._visit = connection, visit
        self._is_big = "big" in connection.query_params
        self._link = room_link(connection, visit.live.settings, visit.live.id)
        self._kit = site_of(connection).kit_of(visit.live.state)
        self._guide = site_of(connection).guides.get(visit.live.state.room.kind)
        self._site, self._address = site_of(connection), address_of(connection)
        self._past: tuple[int, int] | None = None  # the match and the seq that the viewer looks back to
        self._shown: Screen | None = None
        self._notice: str | None = None
        self._menu: Region | None = None  # kept current only once it has been opened, which most never are
        # Pushes are made in batches, outside this socket's task, where its language would not be known.
        self._context = Context()
        self._context.run(LANGUAGE.set, LANGUAGE.get())

    def refresh(self) -> None:
        live, viewer = self._visit.live, self._viewer()
        self._latest = self._context.run(screen_for, live, self._kit, viewer, self._link, self._shown)

    def push(self) -> bytes | None:
        earlier, self._shown = self._shown, self._latest
        push = self._context.run(self._shown.push, self._visit.live, earlier)
        if self._menu and not (earlier and earlier.frame is self._shown.frame):
            push = self._context.run(self._menu_push) + (push or b"")
        if self._notice != (text := self._site.notice.text):
            self._notice, region = (
                text,
                cached_region("site-notice-text", "shared/parts.html", "notice_text", text),
            )
            push = self._context.run(region.push, self._context[LANGUAGE]) + (push or b"")
        return push

    def _viewer(self) -> PageViewer:
        viewer = page_viewer(self._visit.live, self._visit.visitor, self._is_big, self._site.slots)
        if self._past is None:
            return viewer
        room, is_seated = self._visit.live.state.room, viewer.member and viewer.member.seat is not None
        if self._past[0] == room.match and (room.move_days or not is_seated):
            return replace(viewer, looks_back_to=self._past[1])
        self._past = None
        return viewer

    def _look(self, message: Json) -> str:
        """Go to the position `at`, or a `step` back or on, or with neither to the present."""
        state, step = self._visit.live.state, {"back": -1, "on": 1}.get(str(message.get("step")), 0)
        if not (self._is_big or state.room.move_days):
            gallery.require_spectator(state, self._visit.visitor)
        if match := state.match:
            shown = self._viewer().looks_back_to or match.seq
            wanted = whole_number(message, "at") if "at" in message else shown + step if step else match.seq
            seq = position_near(match, wanted, backwards=step < 0)
            self._past = (state.room.match, seq) if seq < match.seq else None
        self.refresh()
        return (self.push() or b"").decode()

    def _menu_push(self) -> bytes:
        live, earlier = self._visit.live, self._menu
        self._menu = menu_region(live, self._viewer().member, self._site.slots, self._kit)
        return b"" if earlier and earlier.shows == self._menu.shows else self._menu.push(LANGUAGE.get())

    async def receive(self, message: Json) -> str | None:
        """A page numbers a message as `n` to be told how it ends. The menu and the past come as pushes."""
        asked = message.get("do")
        if asked == "ping":
            return json.dumps({"now": clock.now(), "type": "now"})
        if asked not in (None, "take_back"):
            await right_of_way().give_way()
        if asked == "menu":
            return self._menu_push().decode()
        if asked == "look":
            return self._look(message)
        self._require_recent(message.get("sent"))
        if asked == "device":
            return _answer(message, "done", await self._device_link())
        await self._act(asked, message)
        return _answer(message, "done") or None

    async def _act(self, asked: object, message: Json) -> None:
        live, visitor = self._visit
        if self._guide and asked in (None, "remark", "go_on", "skip"):
            seen = as_model(message, SeenState)
            await live.do(self._guide.act, visitor, MatchCursor(seen.seq, seen.match), self._deed(message))
        elif asked is None:
            await make_move(self._visit, as_model(self._with_entry(message), SentMove))
        elif asked == "take_back":
            await take_back(self._visit, as_model(message, SeenState))
        elif asked == "cheer":
            self._site.limits.cheers.count(visitor or self._address)
            live.cheer(visitor, message.get("kind"))
        elif asked == "remove_stranger":
            await live.do(talk.remove_stranger, visitor, strangers(live).get(str(message.get("label"))))
        else:
            if asked in ("say", "remark", "thank", "ask_to_play", "report", "rename"):
                self._site.limits.chats.count(visitor or self._address)
            await as_author(self._connection, visitor).do(live, find_command(asked), message)

    def _deed(self, message: Json) -> Deed:
        if message.get("do") == "remark":
            return as_model(message, Said).remark()
        if message.get("do"):
            return "skip" if message["do"] == "skip" else "go_on"
        return read_move(self._visit, as_model(self._with_entry(message), SentMove))

    def _require_recent(self, sent: object) -> None:
        """A tap can sit in a dead connection's buffers, and arrive when its sender no longer means it."""
        if isinstance(sent, int | float) and sent < clock.now() - self._visit.live.settings.late_after:
            raise Refusal("too_late", "Your connection dropped just then, so that was not played.")

    def _with_entry(self, message: Json) -> Json:
        """A form names its move in text, where a program sends the log entry itself."""
        if not isinstance(message.get("move"), str):
            return message
        seat = self._visit.live.state.roster.seat_of(self._visit.visitor)
        if seat is None:
            raise NotAllowed("not_seated", "You have no seat at this table, so you can only watch.")
        return {**message, "move": self._kit.presenter.read_form(seat, message)}

    async def _device_link(self) -> str:
        shown = await invite(self._connection, scope_of_room(self._visit.live.id))
        return macro("room/answers.html", "device_link")(shown)

    @staticmethod
    def error(refusal: Refusal, asked: Json) -> str:
        code = error_json(refusal)["error"]
        return _answer(asked, "refused", macro("room/answers.html", "notice")(code, refusal), error=code)


def _answer(asked: Json, outcome: Literal["done", "refused"], html: str = "", **details: str) -> str:
    """htmx puts the `content` in place. A sender that gave no number gets that alone."""
    if type(number := asked.get("n")) is not int:
        return html
    return json.dumps({"type": outcome, "n": number, **details} | ({"content": html} if html else {}))
