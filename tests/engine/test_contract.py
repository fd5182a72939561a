"""What every game in the catalog promises, over random options and random play."""

import json
from dataclasses import fields, replace
from itertools import islice
from random import Random

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from engine.cards import DECK
from engine.catalog import GAMES
from engine.entries import Chance, Move
from engine.match import Match
from engine.plain import plain, plain_event
from engine.record import read_record
from engine.refusals import IllegalMove
from engine.sight import sight_of
from tests.support.matches import (
    every_legal_move,
    matches_in_play,
    new_matches,
    play_randomly,
    random_steps,
    record_json,
    rngs,
    twin,
    viewers,
)

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

MOST_ENTRIES = 5000


def examples(count):
    def decorate(test):
        seeded = settings(
            max_examples=count,
            derandomize=True,
            deadline=None,
            database=None,
            suppress_health_check=[HealthCheck.too_slow],
        )
        return seeded(given(data=st.data(), rng=rngs)(test))

    return decorate


def parachute_cards(state):
    held = [card for hand in state.hands for card in hand]
    return [*held, *state.pile, *(laid.card for laid in state.spread)]


def battle_lines_cards(state):
    cards = [card for side in state.sides for card in side.deck + side.pile]
    cards += [posted.card for side in state.sides for posted in side.line if posted]
    if state.phase == "answering":
        cards += state.fight.cards_of(0) + state.fight.cards_of(1)
    return cards


EVERY_CARD = {"parachute": parachute_cards, "battle-lines": battle_lines_cards}


@examples(25)
def test_no_card_appears_or_vanishes(game, data, rng):
    match = data.draw(new_matches(game))
    pack = sorted(DECK * (2 if match.players > 5 else 1))
    for _ in random_steps(match, rng):
        assert sorted(EVERY_CARD[game.id](match.state)) == pack


@examples(25)
def test_every_match_ends_with_winners_and_no_moves(game, data, rng):
    match = data.draw(new_matches(game))
    for _ in islice(random_steps(match, rng), MOST_ENTRIES):
        assert bool(match.result.winners) == match.result.finished
    assert match.result.finished
    assert len(match.result.scores) == match.players
    assert not every_legal_move(match)
    assert not game.awaited(match.state)
    assert game.chance(match.state, rng) is None


@examples(15)
def test_either_chance_is_due_or_an_awaited_seat_can_move(game, data, rng):
    match = data.draw(new_matches(game))
    for _ in random_steps(match, rng):
        state = match.state
        movers = {move.seat for move in every_legal_move(match)}
        awaited, invited = set(game.awaited(state)), set(game.invited(state))
        assert awaited <= movers <= awaited | invited
        assert not awaited & invited
        assert [bool(awaited), bool(game.chance(state, rng)), match.result.finished].count(True) == 1


@examples(20)
def test_the_turn_counter_only_grows_and_does_whenever_the_turn_passes(game, data, rng):
    match = data.draw(new_matches(game))
    before = game.turn(match.state)
    for entry in random_steps(match, rng):
        now = game.turn(match.state)
        assert now >= before
        if entry.to_json()["move"] in ("deal", "end_turn"):
            assert now > before
        before = now


@examples(20)
def test_a_replayed_record_gives_the_same_log_state_and_events(game, data, rng):
    match = data.draw(matches_in_play(game))
    again = read_record(json.loads(json.dumps(record_json(match)))).replay()
    assert (again.log, again.state, again.events) == (match.log, match.state, match.events)


@examples(20)
def test_entries_round_trip_through_json(game, data, rng):
    match = data.draw(matches_in_play(game))
    for entry in (*match.log, *every_legal_move(match)):
        written = json.loads(json.dumps(entry.to_json()))
        assert game.read_entry(written) == entry
        assert ("seat" in written) != isinstance(entry, Chance)


def in_any_order(move):
    values = (getattr(move, each.name) for each in fields(move))
    return type(move), *(tuple(sorted(value)) if isinstance(value, tuple) else value for value in values)


def applies(match, move):
    try:
        match.step(move)
    except IllegalMove:
        return False
    return True


def assert_only_listed_moves_apply(match, moves):
    listed = set(map(in_any_order, every_legal_move(match)))
    for move in moves:
        assert applies(match, move) == (in_any_order(move) in listed), move


def near_misses(move, match, rng):
    """The move with one field changed: to a neighbour, to nonsense, or to something on the table."""
    cards = rng.sample(DECK, 12)
    for each in fields(move):
        value = getattr(move, each.name)
        if isinstance(value, int):
            others = [*range(-1, 9), value - 1, value + 1, 200]
        elif isinstance(value, str):
            others = DECK
        else:
            extras = (
                [*cards, *(value[0][0] + suit for suit in "CDHS")] if each.name == "cards" else range(-1, 5)
            )
            others = [(), value[::-1], value[1:], value * 2]
            others += [changed for extra in extras for changed in ((extra,), (*value, extra))]
        yield from (replace(move, **{each.name: other}) for other in others)


@examples(40)
def test_every_listed_move_applies_and_no_other_does(game, data, rng):
    match = data.draw(matches_in_play(game))
    legal = every_legal_move(match)
    assert len(set(map(in_any_order, legal))) == len(legal)

    played = [entry for entry in match.log if isinstance(entry, Move)]
    one_of_each_kind = {type(move): move for move in (*played, *legal)}.values()
    models = [*one_of_each_kind, *rng.sample(legal, min(3, len(legal)))]
    misses = {miss for model in models for miss in near_misses(model, match, rng)}
    assert_only_listed_moves_apply(match, {*legal, *played, *misses})


@examples(20)
def test_a_move_that_leaves_the_list_no_longer_applies(game, data, rng):
    match, before = data.draw(new_matches(game)), []
    for _ in islice(random_steps(match, rng), 80):
        now = every_legal_move(match)
        assert_only_listed_moves_apply(match, set(before) - set(now))
        before = now


@examples(10)
def test_a_chance_entry_is_refused_when_none_is_due(game, data, rng):
    match = data.draw(matches_in_play(game))
    for entry in match.log:
        if isinstance(entry, Chance):
            with pytest.raises(IllegalMove):
                game.apply(match.state, entry)


def all_that_is_shown(match, viewer):
    game, state = match.game, match.state
    shown = {
        "view": plain(game.view(state, viewer)),
        "events": [plain_event(logged) for logged in match.events_for(viewer)],
        "waiting": (game.awaited(state), game.invited(state), game.turn(state)),
    }
    if viewer is not None:
        shown["sight"] = sight_of(match, viewer)
        shown["legal"] = list(game.legal_moves(state, viewer))
    return shown


@examples(80)
def test_nothing_shown_to_a_viewer_depends_on_hidden_cards(game, data, rng):
    match = data.draw(matches_in_play(game))
    viewer = rng.choice(viewers(match))
    other = twin(match, viewer, rng)
    assume(other)
    assert all_that_is_shown(other, viewer) == all_that_is_shown(match, viewer)


@examples(12)
def test_the_opening_moves_show_nothing_hidden_to_anyone(game, data, rng):
    """Secret choices last for one move, so a match stopped at random seldom holds one."""
    match = data.draw(new_matches(game))
    for _ in islice(random_steps(match, rng), 3):
        for viewer in viewers(match):
            if other := twin(match, viewer, rng):
                assert all_that_is_shown(other, viewer) == all_that_is_shown(match, viewer)


def test_a_twin_differs_in_cards_that_an_open_view_shows(game):
    rng = Random(1)
    match = play_randomly(Match(game, game.options.read({}), game.players[0]), rng, moves=1)
    other = twin(match, 0, rng)
    assert game.open_view(other.state, 0) != game.open_view(match.state, 0)
