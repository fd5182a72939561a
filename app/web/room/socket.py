"""What a page's socket sends and receives."""

import json
import time

from markupsafe import Markup
from starlette.requests import HTTPConnection

from app.errors import NotAllowed
from app.rooms.actions import devices
from app.rooms.keys import new_token
from app.web.api.moves import make_move
from app.web.api.schemas import SentMove
from app.web.http.bodies import as_model
from app.web.http.links import qr_code, room_link
from app.web.http.refusals import error_json
from app.web.http.visits import Visit
from app.web.rendering.regions import Region, as_push
from app.web.rendering.templates import macro
from app.web.room.commands import find_command
from app.web.room.people import menu_region
from app.web.room.screen import Screen, screen_for
from app.web.site import site_of
from engine.entries import Json
from engine.refusals import Refusal


class PageChannel:
    is_page = True

    def __init__(self, connection: HTTPConnection, visit: Visit) -> None:
        self._visit = visit
        self._seen_by = None if "big" in connection.query_params else visit.caller
        self._link = room_link(connection, visit.live.settings, visit.live.id)
        self._presenter = site_of(connection).kits[visit.live.state.game.id].presenter
        self._chats = site_of(connection).limits.chats
        self._shown: Screen | None = None
        self._menu: Region | None = None  # kept current only once it has been opened, which most never are

    def push(self) -> str | None:
        live, earlier = self._visit.live, self._shown
        self._shown = screen_for(live, self._presenter, self._seen_by, self._link, earlier)
        push = self._shown.push(live, earlier)
        return self._menu_push() + (push or "") if self._menu else push

    def _menu_push(self) -> str:
        live, earlier = self._visit.live, self._menu
        self._menu = menu_region(live, live.state.roster.by_token.get(self._seen_by))
        return "" if self._menu == earlier else as_push(self._menu)

    async def receive(self, message: Json) -> str | None:
        live, caller = self._visit
        asked = message.get("do")
        if asked == "ping":
            return json.dumps({"now": time.time()})
        if asked == "menu":
            return self._menu_push()
        self._require_recent(message.get("sent"))
        if asked is None:
            await make_move(self._visit, as_model(self._with_entry(message), SentMove))
        elif asked == "device":
            return await self._device_link()
        else:
            if asked in ("say", "thank", "ask_to_play"):
                self._chats.count(caller or "")
            await live.do(find_command(asked), caller, message)
        return None

    def _require_recent(self, sent: object) -> None:
        """A tap can sit in a dead connection's buffers, and arrive when its sender no longer means it."""
        if isinstance(sent, int | float) and sent < time.time() - self._visit.live.settings.late_after:
            raise Refusal("too_late", "Your connection dropped just then, so that was not played.")

    def _with_entry(self, message: Json) -> Json:
        """A form names its move in text, where a program sends the log entry itself."""
        if not isinstance(message.get("move"), str):
            return message
        seat = self._visit.live.state.roster.seat_of(self._visit.caller)
        if seat is None:
            raise NotAllowed("not_seated", "You have no seat at this table, so you can only watch.")
        return {**message, "move": self._presenter.read_form(seat, message)}

    async def _device_link(self) -> str:
        live, code = self._visit.live, new_token()
        await live.do(devices.offer_code, self._visit.caller, code)
        url, minutes = f"{self._link.url}/device#{code}", round(live.settings.device_link_lifetime / 60)
        return macro("room/answers.html", "device_link")(url, Markup(qr_code(url)), minutes)

    @staticmethod
    def error(refusal: Refusal) -> str:
        return macro("room/answers.html", "notice")(error_json(refusal)["error"], refusal.message)
