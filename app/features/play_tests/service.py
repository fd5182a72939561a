"""A site's play-tests."""

import math
import secrets
from collections.abc import Mapping, Sequence
from time import monotonic
from typing import Any

from app import clock
from app.features.lab.game import LabGame
from app.features.lab.rule_sets import read_rule_sets
from app.features.play_tests import jobs, queries
from app.features.play_tests.queries import Group, PlayTest
from app.features.play_tests.results import NOTHING_YET, Results
from app.features.play_tests.settings import PlayTestSettings
from app.players.callers import Caller
from app.rooms.actions import lifecycle
from app.rooms.actions.draft import Draft
from app.rooms.housekeeping import Expiry
from app.rooms.names import read_message
from app.server.workers import FOR_A_VISITOR
from app.store.loading import load_record_log
from app.store.policy import Policy
from app.store.values import Change, MatchHeading, PlayerId
from app.web.site import Site
from engine.game import AnyGame
from engine.refusals import Malformed

LONGEST_QUESTION = 140
# A page measures new matches for this many seconds, and leaves the rest to the next.
MEASURING_SECONDS = 5


def new_play_test(game: AnyGame, form: Mapping[str, str], owner: PlayerId) -> PlayTest:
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
    def __init__(self, site: Site) -> None:
        self._rooms, self._store, self._workers = site.rooms, site.store, site.workers
        self.games, self.settings = site.extras(LabGame), site.settings.of(PlayTestSettings)

    async def room_for(self, test: PlayTest, caller: Caller) -> str:
        """A new room's id, with the caller as its host; or that of one which they have not finished."""
        by_side = [self._prepare(test, options, caller.player) for options in test.rule_sets]
        most = self.settings.max_test_rooms
        seated = await self._store.write(queries.seat_group, test.id, caller.ids, by_side, most)
        return seated if isinstance(seated, str) else self._rooms.adopt(seated).id

    def _prepare(self, test: PlayTest, options: Mapping[str, Any], host: PlayerId) -> Change:
        def set_up(draft: Draft) -> None:
            lifecycle.set_take_backs(draft, host, True)
            draft.announce("play_test")

        game = self.games[test.game].rules
        room = lifecycle.new_room(game, game.options.read(options), host, policy=Policy(rules_change=False))
        return self._rooms.prepare(room._replace(kind=queries.TEST, part_of=queries.path_of(test.id)), set_up)

    async def groups(self, test: PlayTest, address: str, seconds: float = MEASURING_SECONDS) -> list[Group]:
        """With as many new matches measured as there is time for. Raises `Busy`."""
        groups, until = await self._store.read(queries.groups_of, test.id), math.inf
        for place, group in enumerate(groups):
            if group.match and group.measured is None and monotonic() < until:
                groups[place] = await self._measured(self.games[test.game], group, group.match, address)
                until = min(until, monotonic() + seconds)  # the first has had to wait for a worker to start
        return groups

    async def results(self, test: PlayTest, groups: Sequence[Group], address: str) -> Results:
        """Raises `Busy`."""
        if not any(group.match or group.answers for group in groups):
            return NOTHING_YET  # the page with the link must not wait for a worker to start
        return await self._workers.run(FOR_A_VISITOR, address, jobs.results_of, self.games[test.game], groups)

    async def _measured(self, game: LabGame, group: Group, match: MatchHeading, address: str) -> Group:
        log = await self._store.read(load_record_log, match.id)
        measured = await self._workers.run(FOR_A_VISITOR, address, jobs.measure, game, match, log)
        await self._store.write(queries.save_measured, group.room_id, measured)
        return group._replace(measured=measured)


async def sweep(site: Site, expiry: Expiry) -> None:
    if expiry.anything:
        await site.store.write(queries.delete_unused, expiry.anything)
    await free_rooms(site)


async def free_rooms(site: Site) -> None:
    """The rooms of a test that has gone are their players', and become ordinary ones."""
    await site.rooms.do_in_each(await site.store.read(queries.rooms_without_a_test), lifecycle.make_ordinary)
