"""A bot's file, at work in a process of its own.

There it is told its seat's state and nothing else, and shares no module or variable with another seat.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

from app.own_bots.faults import BotFault
from engine.entries import Json
from engine.plain import compact_json
from engine.refusals import Refusal

RUNNER = Path(__file__).with_name("runner.py")
LONGEST_ANSWER_SHOWN = 200


class BotProcess:
    """It starts with the first `load`, and ends with `close` or with this process."""

    def __init__(self, file: str) -> None:
        self.file = file
        self._path = _readable(file)
        self._process: subprocess.Popen[bytes] | None = None
        self._events: list[Json] = []  # of this match
        self._events_sent = 0
        self._view_sent: Json = {}

    def load(self, seed: str | None = None) -> None:
        """Run the file from the top, ready for a match. Raises `BotFault`."""
        self._events, self._events_sent, self._view_sent = [], 0, {}
        reply = self._ask({"load": seed})
        if "raised" in reply:
            raise BotFault(self.file, f"raised {reply['raised']} as it was loaded", reply["traceback"])
        if not reply["value"]:
            raise BotFault(self.file, "has no function choose(state)")

    def tell(self, events: Iterable[Json]) -> None:
        """What its seat has seen since it was last told. Each event goes down the pipe once."""
        self._events += events

    def choose(self, state: Json, may_pass: bool) -> Json | None:
        """A legal move, or None for a pass. The bot finds the events in `state` too. Raises `BotFault`."""
        try:
            return self._move_in(self._ask(self._what_is_new(state)), state["legal"], may_pass)
        except BotFault as fault:
            fault.state = state | {"events": self._events}
            raise

    def _what_is_new(self, state: Json) -> Json:
        """Events and finished rounds pile up, so the other end keeps what it has been sent."""
        news, self._events_sent = self._events[self._events_sent :], len(self._events)
        before, self._view_sent = self._view_sent, state["view"]
        changes = {name: part for name, part in self._view_sent.items() if (name, part) not in before.items()}
        return {"choose": state | {"view": changes}, "news": news}

    def _move_in(self, reply: Json, legal: list[Json], may_pass: bool) -> Json | None:
        if "raised" in reply:
            raise BotFault(self.file, f"raised {reply['raised']}", reply["traceback"])
        if reply["value"] is None:
            if may_pass:
                return None
            raise BotFault(self.file, "returned None, but may pass only on a request for help")
        if move := _among(legal, reply["value"]):
            return move
        shown = reply["repr"][:LONGEST_ANSWER_SHOWN] + "…" * (len(reply["repr"]) > LONGEST_ANSWER_SHOWN)
        raise BotFault(self.file, f'made an illegal move: {shown} is not in state["legal"]')

    def close(self) -> int | None:
        """Its exit code, if it was running."""
        process, self._process = self._process, None
        if process is None:
            return None
        with suppress(OSError), process:  # closes the pipes, which ends it, and waits
            cast(IO[bytes], process.stdin).close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(timeout=5)
            process.kill()
        return process.returncode

    def _ask(self, request: Json) -> Json:
        process = self._process = self._process or self._start()
        requests, replies = cast(tuple[IO[bytes], IO[bytes]], (process.stdin, process.stdout))
        with suppress(OSError):
            requests.write(compact_json(request).encode() + b"\n")
            requests.flush()
            if reply := replies.readline():
                return cast(Json, json.loads(reply))
        raise BotFault(self.file, f"ended its process with code {self.close()}")

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", RUNNER, self._path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # so that a set of cards has one order in every run
        )


def _readable(file: str) -> Path:
    # A shell leaves the ~ in "easy,~/bot.py" as it is.
    path = Path(os.path.expanduser(file))  # noqa: PTH111 - Path.expanduser raises for an unknown user
    try:
        path.open("rb").close()
    except OSError as error:
        raise Refusal("unreadable_file", f"{file} cannot be read: {error.strerror}.") from None
    return path.resolve()


def _among(legal: list[Json], answer: object) -> Json | None:
    """As in the API, cards and slots may come in any order, and unknown keys are ignored."""
    if isinstance(answer, dict):
        for move in legal:
            if all(_same(value, answer.get(key)) for key, value in move.items()):
                return {key: answer[key] for key in move}
    return None


def _same(listed: object, given: object) -> bool:
    """With exact types, because `True == 1`."""
    if isinstance(listed, list) and isinstance(given, list):
        return sorted(map(repr, listed)) == sorted(map(repr, given))
    return type(listed) is type(given) and listed == given
