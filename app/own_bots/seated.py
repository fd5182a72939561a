"""A bot's file in a seat of a live room, for one match."""

import json
import random
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection

from app.own_bots.client import NoAnswer, RoomClient
from app.own_bots.help_wait import HelpWait
from app.own_bots.process import BotProcess
from engine.entries import Json
from engine.refusals import Refusal

SHOWN = ("game", "options", "seat", "view", "legal")
# What a legal move is told when someone else was quicker. The next state shows how.
OVERTAKEN = ("stale_move", "illegal_move", "not_playing", "not_seated", "not_your_seat")
GIVE_UP_AFTER = 600


class Choice(NamedTuple):
    seq: int
    move: Json | None


class SeatedBot:
    def __init__(self, bot: BotProcess, room: RoomClient, tell: Callable[[str], None]) -> None:
        self._bot, self._room, self._tell = bot, room, tell
        self._help_wait = HelpWait()
        self._match = 0  # its number, once it is known
        self._choice: Choice | None = None
        self._told_until = 0  # the `seq` up to which the bot has its events
        self._lost_at: float | None = None

    def play(self) -> Json:
        """The match's result, however often the server goes away on the way to it."""
        while True:
            try:
                self._room.state()  # a room that is gone says so in a sentence here, but not on a socket
                with self._room.socket() as socket:
                    return self._follow(socket)
            except (NoAnswer, OSError, WebSocketException) as fault:
                self._wait_to_retry(fault)

    def _wait_to_retry(self, fault: Exception) -> None:
        if self._lost_at is None:
            self._lost_at = time.monotonic()
            self._tell(f"Lost touch with {self._room.site} ({fault}). Trying again.")
        if time.monotonic() - self._lost_at >= GIVE_UP_AFTER:
            raise Refusal("server_gone", f"Gave up on {self._room.site} after {GIVE_UP_AFTER} s: {fault}.")
        time.sleep(random.uniform(0.5, 1.5))  # so that many bots do not all come back at once

    def _follow(self, socket: ClientConnection) -> Json:
        state, answered = _hear(socket, None), None
        self._match, self._lost_at = self._match or state["match"], None
        while not (result := self._result(state)):
            wait = self._help_wait.seconds_left(state, time.monotonic())
            is_asked = state["legal"] or state["seat"] in state["invited"]
            if is_asked and not wait and state["seq"] != answered:  # a state can change while `seq` does not
                answered = state["seq"]
                state = _latest(socket, self._answer(state), timeout=0)
            else:
                state = _latest(socket, state, timeout=wait or None)
        return result

    def _result(self, state: Json) -> Json | None:
        result: Json | None = None
        if state["match"] != self._match:
            result = self._room.result_of(self._match)  # the room moved on before the bot saw the end
        elif state["status"] == "finished":
            result = state["result"]
        elif state["seat"] is not None:
            return None
        if result is None:
            raise Refusal("not_seated", f"The host has taken away the seat of {self._bot.file}.")
        return result

    def _answer(self, state: Json) -> Json:
        """Move or decline, and return the state after it. After a restart the same choice is sent again."""
        if self._choice is None or self._choice.seq != state["seq"]:
            if state["legal"] and not self._tell_events(state):
                return state
            shown, may_pass = {key: state[key] for key in SHOWN}, state["seat"] not in state["awaited"]
            self._choice = Choice(state["seq"], self._bot.choose(shown, may_pass) if state["legal"] else None)
        try:
            if self._choice.move is None:
                return self._room.post("decline", {})
            return self._room.post("moves", {"match": state["match"], **self._choice._asdict()})
        except Refusal as refusal:
            if refusal.code not in OVERTAKEN:
                raise
            return state

    def _tell_events(self, state: Json) -> bool:
        """Those that led to this state, though the room may have moved on. False if its match has gone."""
        events = self._room.events(state["match"], since=self._told_until)
        if events is None:
            return False
        self._bot.tell(event for event in events if event["seq"] <= state["seq"])
        self._told_until = state["seq"]
        return True


def _latest(socket: ClientConnection, state: Json, timeout: float | None) -> Json:
    """The newest state, after waiting so long for one. The socket can be behind the answer to a move."""
    with suppress(TimeoutError):
        while state["status"] != "finished":
            pushed, timeout = _hear(socket, timeout), 0
            if (pushed["match"], pushed["seq"]) >= (state["match"], state["seq"]):
                state = pushed
    return state


def _hear(socket: ClientConnection, timeout: float | None) -> Json:
    heard: Json = json.loads(socket.recv(timeout))
    if "error" in heard:  # nothing is sent on the socket, so this is a limit on connections
        raise NoAnswer(heard["message"].rstrip("."))
    return heard
