from pathlib import Path

import pytest

from app.features.lab.arms import arm
from app.games import load_lab
from app.games.battle_lines.lab import metrics as battle_lines
from app.games.parachute.lab import metrics as parachute
from engine.battle_lines.moves import Attack, Deal
from engine.battle_lines.state import Clash, Fight
from engine.cards import DECK
from engine.catalog import GAMES
from engine.match import Match


def rout(**options):
    """Seat 1 holds the higher half of the pack, and both always fight with their first cards."""
    game = GAMES["battle-lines"]
    match = Match(game, game.options.read(options), 2)
    match.apply(Deal((DECK[:26], DECK[26:])))
    while awaited := game.awaited(match.state):
        match.apply(game.legal_moves(match.state, awaited[0])[0])
    assert all(isinstance(entry, Attack) for entry in match.log[1:])
    return match


def test_a_rout_is_measured_as_one():
    expected = {
        "moves": 20,
        "hands": 6,
        "draw_rate": 0,
        "margin": 52,
        "seat_0_wins": 0,
        "first_turn_edge": 8,
        "first_turn_wins": 1,
        "better_deck_wins": 1,
        "battles": 0,
        "lead_changes": 0,
        "choices": (16 + 9 + 4 + 1) / 4,
        "unplayed": 0,
    }
    assert expected.items() <= battle_lines.measure(rout()).items()


def test_the_first_turn_is_credited_to_the_loser_under_low_initiative():
    measured = battle_lines.measure(rout(low_initiative=True, short_hand="skip"))
    assert (measured["first_turn_edge"], measured["first_turn_wins"], measured["unplayed"]) == (-8, 0, 2)


def test_drawing_level_is_no_change_of_lead():
    def fights(*winners):
        return [Fight(0, (0,), 0, (Clash("opening", (("2C",), ("3C",))),), winner) for winner in winners]

    assert battle_lines.lead_changes(fights(0, 1, 0, 1)) == 0
    assert battle_lines.lead_changes(fights(0, 1, 1, 0, 0)) == 2


@pytest.mark.parametrize(
    ("metric", "options"),
    [
        ("spies", {"spies": True}),
        ("flanks", {"flanking": True}),
        ("aces", {"ace_in_the_hole": True}),
        ("upsets", {"deuces_over_aces": True}),
        ("shown", {"line": "pick_two"}),
        ("recycles", {"recycle": "all_cards", "max_hands": 7}),
        ("cut_off", {"recycle": "all_cards", "max_hands": 7}),
        ("four_kings", {"recycle": "kings", "max_hands": 30}),
    ],
)
def test_a_variant_is_counted_only_where_it_is_played(metric, options):
    def used(**options):
        return any(
            arm(load_lab().games["battle-lines"], "random", "random", **options).measure(0, n)[metric]
            for n in range(15)
        )

    assert used(**options)
    assert not used()


@pytest.mark.parametrize("clock", ["lap", "turn"])
def test_a_lap_is_a_lap_whatever_the_clock_counts(clock):
    by_lap = arm(load_lab().games["parachute"], "easy", "easy", "easy").play(0, 0)
    measured = arm(load_lab().games["parachute"], "easy", "easy", "easy", clock=clock).measure(0, 0)
    assert measured["laps"] == pytest.approx(sum(each.ticks for each in by_lap.state.rounds) / 3)
    assert measured["jams"] == measured["reserves"] > 0


def test_a_crash_is_a_jam_without_a_reserve():
    match = arm(load_lab().games["parachute"], "easy", "easy", "easy", jam="crash", wrap=False).play(0, 0)
    assert {"crash_rate": 1, "jams": 1, "reserves": 0, "base": 0}.items() <= parachute.measure(match).items()


@pytest.mark.parametrize("game_id", GAMES)
def test_every_declared_metric_is_measured(game_id):
    lab_game = load_lab().games[game_id]
    measured = arm(load_lab().games[game_id], *["easy"] * lab_game.usual_players).measure(0, 0)
    assert {metric.of or metric.name for metric in lab_game.metrics} <= set(measured)


def test_the_manual_explains_every_metric():
    manual = (Path(__file__).parents[2] / "docs" / "lab.md").read_text()
    for lab_game in load_lab().games.values():
        assert all(f"| `{metric.name}` | {metric.help} |" in manual for metric in lab_game.metrics)
