"""A site's play-tests."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from time import monotonic
from typing import Any, TypeVar

from app import clock
from app.errors import Busy
from app.features.lab.game import LabGame
from app.features.play_tests import workers
from app.features.play_tests.results import NOTHING_YET, Results
from app.features.lab.rule_sets import read_rule_sets
from app.rooms.actions import lifecycle
from app.rooms.actions.draft import Draft
from app.rooms.names import read_message
from app.rooms.registry import RoomRegistry
from app.server.workers import FairPool
from app.site_settings import SiteSettings
from app.store import play_tests
from app.store.loading import load_record_log
from app.features.play_tests.queries import Group, PlayTest
from app.store.values import Change
from engine.game import AnyGame
from engine.refusals import Malformed

ResultT = TypeVar("ResultT")

LONGEST_QUESTION = 140
# A request measures new matches for this many seconds, and leaves the rest to the next.
MEASURING_SECONDS = 5
# The designer waits for the worker, so it gives way less than a lab run, or a busy machine would starve it.
MOST_NICENESS = 3


def new_play_test(game: AnyGame, form: Mapping[str, str], owner: str) -> PlayTest:
    """Raises `Malformed`."""
    first, second = map(game.options.changed, read_rule_sets(game, form))
    if first == second:
        raise Malformed("same_rules", "The two sets of rules are the same. Change one of them.")
    try:
        question = read_message(form.get("question", ""), LONGEST_QUESTION)
    except Malformed as refusal:
        sentence = f"Type a question in plain text, of at most {LONGEST_QUESTION} characters."
        raise Malformed(refusal.code, sentence) from None
    return PlayTest(secrets.token_hex(6), owner, game.id, question, (first, second), clock.latest_date())


class PlayTests:
    def __init__(self, rooms: RoomRegistry, games: Mapping[str, LabGame], settings: SiteSettings) -> None:
        self._rooms, self._store, self._games, self._settings = rooms, rooms.store, games, settings
        self._pool = FairPool(1, min(settings.lab_niceness, MOST_NICENESS), settings.bot_timeout)

    async def room_for(self, test: PlayTest, tokens: Sequence[str]) -> str:
        """A new room's id, with the first token as its host; or that of one which they have not finished."""
        by_side = [self._prepare(test, options, tokens[0]) for options in test.rule_sets]
        most = self._settings.max_test_rooms
        seated = await self._store.write(play_tests.seat_group, test.id, tokens, by_side, most)
        return seated if isinstance(seated, str) else self._rooms.adopt(seated).id

    def _prepare(self, test: PlayTest, options: Mapping[str, Any], host: str) -> Change:
        def set_up(draft: Draft) -> None:
            lifecycle.set_take_backs(draft, host, True)
            draft.announce("play_test")

        game = self._games[test.game].rules
        room = lifecycle.new_room(game, game.options.read(options), host)
        return self._rooms.prepare(room._replace(purpose="test", occasion=test.id), set_up)

    async def groups(self, test: PlayTest, address: str) -> list[Group]:
        """With as many new matches measured as there is time for. Raises `Busy`."""
        game, until = self._games[test.game], monotonic() + MEASURING_SECONDS
        groups = await self._store.read(play_tests.groups_of, test.id)
        return [await self._measured(game, each, address) if monotonic() < until else each for each in groups]

    async def results(self, test: PlayTest, groups: Sequence[Group], address: str) -> Results:
        """Raises `Busy`."""
        if not any(group.match or group.answers for group in groups):
            return NOTHING_YET  # the page with the link must not wait for a worker to start
        return await self._in_worker(address, workers.results_of, self._games[test.game], groups)

    async def _in_worker(self, address: str, job: Callable[..., ResultT], *args: Any) -> ResultT:
        try:
            return await self._pool.run(address, job, *args)
        except (TimeoutError, BrokenExecutor):
            raise Busy from None

    async def _measured(self, game: LabGame, group: Group, address: str) -> Group:
        if group.match is None or group.measured is not None:
            return group
        log = await self._store.read(load_record_log, group.match.id)
        measured = await self._in_worker(address, workers.measure, game, group.match, log)
        await self._store.write(play_tests.save_measured, group.room_id, measured)
        return group._replace(measured=measured)

    def close(self) -> None:
        self._pool.close()
