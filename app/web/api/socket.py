"""What the API's socket says and hears."""

import json

from starlette.requests import HTTPConnection

from app.web.api.moves import make_move
from app.web.api.shapes import SentMove
from app.web.api.state import state_text
from app.web.intake import as_model
from app.web.refusals import error_json
from app.web.site import Visit
from engine.entries import Json
from engine.refusals import Refusal


class JsonChannel:
    is_page = False

    def __init__(self, connection: HTTPConnection, visit: Visit) -> None:
        self._visit = visit
        self._sent = ""

    def push(self) -> str | None:
        state = state_text(*self._visit)
        if state == self._sent:
            return None
        self._sent = state
        return state

    async def hear(self, message: Json) -> None:
        await make_move(self._visit, as_model(message, SentMove))

    @staticmethod
    def error(refusal: Refusal) -> str:
        return json.dumps(error_json(refusal))
