"""Linking, lending, signing out and forgetting in any order, in the middle of every feature.

The model is who owns what. After each step, every device must have just what its player owns or lent it.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from tests.support.play_tests import Study
from tests.support.players import Browser, duel, history
from tests.support.tables import bearer
from tests.support.tournaments import Evening

pytestmark = pytest.mark.both_databases

DEVICES = range(3)
KINDS = ("seat", "match", "daily", "entrant", "organiser", "play-test", "run")
devices, any_one = st.sampled_from(DEVICES), st.integers(0, 99)


@dataclass
class Thing:
    kind: str
    path: str
    owner: int | None
    detail: object = None


class Household(RuleBasedStateMachine):
    def __init__(self, server, done):
        super().__init__()
        self.server, self.done, self.numbers = server, done, count()
        self.browsers = [Browser(server) for _ in DEVICES]
        self.player = [next(self.numbers) for _ in DEVICES]
        self.things, self.loans = [], set()  # a loan is a device and a path
        self.evening = Evening(server, 0)

    def owned(self, device, kind):
        return [each for each in self.things if each.kind == kind and each.owner == self.player[device]]

    def holds(self, device, thing):
        return thing.owner == self.player[device] or (device, thing.path) in self.loans

    def held(self, device, kind):
        return {each.path for each in self.things if each.kind == kind and self.holds(device, each)}

    def api(self, device, path):
        """Empty for a token that the server does not know."""
        answer = self.server.http.get(path, headers=bearer(self.browsers[device].token))
        assert answer.status_code in (200, 401), answer.text
        return answer.json() if answer.status_code == 200 else {}

    # Using the features

    @initialize(users=st.lists(devices, min_size=len(KINDS), max_size=len(KINDS)))
    def use_everything(self, users):
        for device, kind in zip(users, KINDS, strict=True):
            self.make(device, kind)

    @rule(device=devices, kind=st.sampled_from(KINDS))
    def use(self, device, kind):
        self.make(device, kind)

    def make(self, device, kind):
        me, detail = self.browsers[device], None
        if kind in ("seat", "match"):
            me.goes_to("/me/link")  # after which the API knows the token
            detail = duel(self.server, me.token)
            path = f"/r/{detail.id}"
            if kind == "match":
                assert detail.post("/forfeit", detail.tokens[1]).status_code == 200
        elif kind == "daily":
            path = me.goes_to("/daily/battle-lines")
            if earlier := self.held(device, "daily"):
                assert path in earlier
                return
        elif kind == "entrant":
            me.goes_to(f"{self.evening.path}/enter", name=f"Player {next(self.numbers)}")
            if self.owned(device, "entrant"):
                return
            path, detail = "", sum(each.kind == "entrant" for each in self.things)
        elif kind == "organiser":
            path = me.goes_to("/tournaments", game="battle-lines", tournament_rounds=2)
        elif kind == "play-test":
            path = Study(self.server, designer=me, question=f"Fun {next(self.numbers)}?").path
        else:
            order = {"game": "battle-lines", "vary": "spies", "bots": "random", "games": 10}
            path = me.goes_to("/lab/runs", seed=next(self.numbers), **order)
            me.goes_to(f"{path}/cancel")
        self.things.append(Thing(kind, path, self.player[device], detail))

    @rule(which=any_one)
    def delete_a_room(self, which):
        if rooms := [each for each in self.things if each.kind == "match" and each.detail.host]:
            table = rooms[which % len(rooms)].detail
            assert table.request("DELETE", token=table.host).status_code == 200
            table.host = None
            self.check("delete")

    # Changing who is who

    @rule(maker=devices, offset=st.sampled_from([1, 2]))
    def link(self, maker, offset):
        taker = (maker + offset) % len(DEVICES)
        kept, merged = self.player[maker], self.player[taker]
        if kept == merged:
            return
        self.browsers[maker].link(self.browsers[taker])
        self.player = [kept if each == merged else each for each in self.player]
        for thing in self.things:
            thing.owner = kept if thing.owner == merged else thing.owner
        for later in self.owned(maker, "entrant")[1:]:
            later.owner = None
        own = {each.path for each in self.things if each.owner == kept}
        self.loans -= {(device, path) for device in DEVICES for path in own if self.player[device] == kept}
        self.check("link")

    @rule(borrower=devices, which=any_one)
    def lend(self, borrower, which):
        offers = [
            (lender, thing)
            for thing in self.things
            for lender in DEVICES
            if thing.kind in ("seat", "daily", "organiser") and self.holds(lender, thing)
            if not self.holds(borrower, thing)
        ]
        if offers:
            lender, thing = offers[which % len(offers)]
            self.browsers[lender].lend(self.browsers[borrower], thing.path)
            self.loans.add((borrower, thing.path))
            self.check("lend")

    @rule(which=any_one)
    def sign_out(self, which):
        pairs = [(by, gone) for by in DEVICES for gone in DEVICES if self.is_listed(gone, by)]
        if pairs:
            by, gone = pairs[which % len(pairs)]
            self.browsers[by].sign_out(self.browsers[gone])
            if self.player[by] == self.player[gone]:
                self.start_afresh(gone)
                self.check("sign out a linked device")
            else:
                self.loans -= {(gone, each.path) for each in self.things if each.owner == self.player[by]}
                self.check("sign out a lent device")

    def is_listed(self, device, by):
        if self.player[device] == self.player[by]:
            return self.player.count(self.player[by]) > 1
        return any((device, each.path) in self.loans for each in self.things if each.owner == self.player[by])

    def start_afresh(self, device):
        self.player[device] = next(self.numbers)
        self.loans = {loan for loan in self.loans if loan[0] != device}

    @rule(device=devices)
    def give_back(self, device):
        if lent := {loan for loan in self.loans if loan[0] == device}:
            self.browsers[device].goes_to("/me/sign-out")
            self.loans -= lent
            self.check("give back")

    @rule(device=devices)
    def forget(self, device):
        forgotten = self.player[device]
        self.browsers[device].forget()
        for thing in (each for each in self.things if each.owner == forgotten):
            thing.owner = None
            self.loans = {loan for loan in self.loans if loan[1] != thing.path}
        for each in [each for each in DEVICES if self.player[each] == forgotten]:
            self.start_afresh(each)
        self.check("forget")

    # What must hold

    def check(self, step):
        self.done[step] += 1
        for device in DEVICES:
            self.check_own_things(device)
            self.check_places(device)
        self.check_the_others()

    def check_own_things(self, device):
        me = self.browsers[device]
        played = [f"/r/{each['room']}" for each in self.api(device, "/api/me/matches").get("matches", [])]
        assert played == [each.path for each in reversed(self.owned(device, "match"))]
        for kind, page, links in (
            ("play-test", "/lab/tests", ".test-question a"),
            ("run", "/lab/runs", "h2 a"),
        ):
            assert {link["href"] for link in me.page(page).select(links)} == self.held(device, kind)
        entrant = self.api(device, f"/api/tournaments/{self.evening.id}").get("entrant")
        assert [each.detail for each in self.owned(device, "entrant")] == (
            [] if entrant is None else [entrant]
        )
        listed = max(1, len(me.devices()))
        assert listed == max(1, sum(each == device or self.is_listed(each, device) for each in DEVICES))

    def check_places(self, device):
        me = self.browsers[device]
        in_play = {link["href"] for link in me.page("/me").select("#in-play li a")}
        assert in_play == self.held(device, "seat") | self.held(device, "daily")
        going_on = {link["href"] for link in me.page("/daily").select('#battle-lines a[href^="/r/"]')}
        assert going_on <= self.held(device, "daily")
        assert bool(going_on) == bool(self.held(device, "daily"))
        for thing in self.things:
            if thing.kind == "seat":
                seat = self.api(device, f"/api/rooms/{thing.detail.id}").get("seat")
                assert seat == (0 if self.holds(device, thing) else None)
            elif thing.kind == "organiser":
                state = self.api(device, thing.path.replace("/t/", "/api/tournaments/"))
                assert state.get("organiser", False) == self.holds(device, thing)

    def check_the_others(self):
        """They keep what is theirs, and wait for no ghost."""
        withdrawn = {each["entrant"] for each in self.evening.state()["standings"] if each["withdrawn"]}
        assert withdrawn == {
            each.detail for each in self.things if each.kind == "entrant" and each.owner is None
        }
        for thing in self.things:
            table = thing.detail
            if thing.kind == "match":
                [match] = history(self.server, table.tokens[1])["matches"]
                assert self.server.http.head(match["replay"] + "/record").status_code == 200
            elif thing.kind == "seat":
                page = Browser(self.server, table.tokens[1]).get(f"/r/{table.id}").text
                assert ("A bot stands in for" in page) == (thing.owner is None)


def test_each_way_in_turn_with_every_feature_in_use(start_server):
    home = Household(start_server(bot_pace=999), done := Counter())
    home.use_everything([0] * len(KINDS))
    for which in range(3):
        home.lend(2, which)
    home.sign_out(0)
    home.lend(2, 0)
    home.give_back(2)
    home.use_everything([1] * len(KINDS))
    home.link(1, 2)
    home.delete_a_room(0)
    home.sign_out(0)
    home.lend(2, 0)
    home.forget(0)
    assert len(done) == 7, done


@pytest.mark.parametrize(
    "examples", [pytest.param(4, marks=pytest.mark.sweep), pytest.param(150, marks=pytest.mark.soak)]
)
def test_every_device_has_just_what_it_was_given(start_server, examples):
    server, done = start_server(bot_pace=999), Counter()
    run_state_machine_as_test(
        lambda: Household(server, done),
        settings=settings(
            max_examples=examples,
            stateful_step_count=25,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert len(done) > 1, done
