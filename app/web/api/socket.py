"""What the API's socket sends and receives."""

import json

from starlette.requests import HTTPConnection

from app.web.api.moves import make_move
from app.web.api.schemas import SentMove
from app.web.api.state import state_text
from app.web.http.bodies import as_model
from app.web.http.refusals import error_json
from app.web.http.visits import Visit
from engine.entries import Json
from engine.refusals import Refusal


class JsonChannel:
    is_page = False

    def __init__(self, connection: HTTPConnection, visit: Visit) -> None:
        self._visit = visit
        self._latest = self._sent = ""

    def refresh(self) -> None:
        self._latest = state_text(*self._visit)

    def push(self) -> bytes | None:
        if self._latest == self._sent:
            return None
        self._sent = self._latest
        return self._sent.encode()

    async def receive(self, message: Json) -> None:
        await make_move(self._visit, as_model(message, SentMove))

    @staticmethod
    def error(refusal: Refusal, asked: Json) -> str:
        return json.dumps(error_json(refusal))
