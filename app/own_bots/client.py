"""One room of a server, through the JSON API."""

import json
import re
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from websockets.sync.client import ClientConnection, connect

from app.rooms.keys import room_id_in
from engine.entries import Json
from engine.refusals import Malformed, Refusal, quoted

TIMEOUT = 30


class NoAnswer(Exception):
    """The server is away or busy, so the same request may work later."""


class RoomClient:
    """Requests raise `NoAnswer`, or the server's own `Refusal`."""

    def __init__(self, link: str, token: str | None = None) -> None:
        parts = re.fullmatch(r"(https?)(://\S+)(/r/\S+)", link.strip(), re.IGNORECASE)
        room_id = room_id_in(parts[3]) if parts else None
        if parts is None or room_id is None:
            example = "http://localhost:8000/r/abc234xyz"
            raise Malformed("bad_link", f"{quoted(link, 100)} is not a room's link, such as {example}.")
        self.site = parts[1].lower() + parts[2]
        self._path = f"/api/rooms/{room_id}"
        self.token = token

    @property
    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def give_passcode(self, passcode: str) -> None:
        self.token = self._request("POST", "/api/passcode", {"passcode": passcode})["token"]

    def sit(self, name: str) -> None:
        """A token that has a seat gets the same one again."""
        self.token = self.post("seats", {"name": name})["token"]

    def leave_lobby(self) -> bool:
        """Free the seat, if the match has not begun and the server is there. Returns whether it did."""
        with suppress(NoAnswer, Refusal):
            if (state := self.state())["status"] == "lobby":
                self._request("DELETE", f"{self._path}/seats/{state['seat']}")
                return True
        return False

    def state(self) -> Json:
        return self._request("GET", self._path)

    def events(self, match: int, since: int) -> list[Json] | None:
        """What the seat has seen of that match after that `seq`, or None if another match has begun."""
        answer = self._request("GET", f"{self._path}/events?since={since}")
        return answer["events"] if answer.get("match", match) == match else None

    def post(self, action: str, body: Json) -> Json:
        return self._request("POST", f"{self._path}/{action}", body)

    def result_of(self, match: int) -> Any:
        """Of a match that is over, or None if the bot had no part in it. Its token knows only this room."""
        played = self._request("GET", "/api/me/matches")["matches"]
        return next((each["result"] for each in played if each["match"] == match), None)

    def socket(self) -> ClientConnection:
        address = f"{self.site.replace('http', 'ws', 1)}{self._path}/live"
        # With a full queue it would stop answering pings while the bot thinks.
        return connect(address, additional_headers=self._headers, open_timeout=TIMEOUT, max_queue=None)

    def _request(self, method: str, path: str, body: Json | None = None) -> Json:
        data = None if body is None else json.dumps(body).encode()
        headers = self._headers | {"Content-Type": "application/json"}
        try:
            with urlopen(Request(self.site + path, data, headers, method=method), timeout=TIMEOUT) as answer:
                found = _json_object(answer)
        except HTTPError as error:
            raise _fault_of(error) from None
        except (OSError, HTTPException, ValueError) as error:
            cause = error.reason if isinstance(error, URLError) else error
            raise NoAnswer(getattr(cause, "strerror", None) or str(cause)) from None
        if not found.keys() & {"seat", "matches", "token", "events"}:
            raise NoAnswer("what answers there is not Cardtable")
        return found


def _json_object(answer: Any) -> Json:
    with suppress(OSError, HTTPException, ValueError):
        if isinstance(found := json.load(answer), dict):
            return found
    return {}


def _fault_of(error: HTTPError) -> Exception:
    """An answer without Cardtable's code and sentence is a proxy's, whose server may yet come back."""
    match _json_object(error):
        case {"error": "passcode_needed"}:
            return Refusal("passcode_needed", "That site is private. Give its passcode with --passcode.")
        case {"error": str(code), "message": str(message)} if error.code < 500 and error.code != 429:
            return Refusal(code, message)
        case {"message": str(message)}:
            return NoAnswer(message.rstrip("."))
    return NoAnswer(f"{error.code} {error.reason}")
