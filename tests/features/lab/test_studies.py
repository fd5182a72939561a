import gc
import tracemalloc
from collections import Counter

import pytest

from app.features.lab.arms import arm
from app.features.lab.experiments.evidence import Evidence
from app.features.lab.experiments.sweeps import plan_sweep
from app.features.lab.studies import Study, play_study
from app.games import load_lab
from engine.entries import Chance
from engine.record import read_record

LINES = arm(load_lab().games["battle-lines"], "random", "random")


def test_every_match_of_a_study_is_played_once_and_the_arms_take_turns():
    small, large = LINES, arm(load_lab().games["battle-lines"], "easy", "easy")
    study = Study({small: 2, large: 4}, seed=0)
    places = [study.place(position) for position in range(study.matches)]
    assert places == [(small, 0), (large, 0), (small, 1), (large, 1), (large, 2), (large, 3)]


@pytest.mark.parametrize(("game", "option"), [("battle-lines", "line"), ("parachute", "jam")])
def test_every_arm_gets_the_same_deals_and_every_match_its_own(game, option):
    def deals(arm, number):
        return [entry for entry in arm.play(5, number).log if isinstance(entry, Chance)]

    first, *others = plan_sweep(load_lab().games[game], option, games=2, seed=5, level="easy").arms.values()
    assert all(deals(other, 1) == deals(first, 1) for other in others)
    assert deals(first, 0) != deals(first, 1)


def test_intervals_from_real_matches_cover_a_known_truth():
    """Two like bots on shuffled decks: the first seat wins half. Each run has a seed of its own."""
    runs = [Evidence(play_study(Study({LINES: 10}, seed), jobs=1)) for seed in range(120)]
    assert 0.9 <= sum(run.of(LINES, "seat_0_wins").holds(0.5) for run in runs) / len(runs) <= 0.99


def test_a_match_is_one_sample_however_many_rounds_it_has():
    table = arm(load_lab().games["parachute"], "easy", "easy", "easy", rounds=4)
    bases = Evidence(play_study(Study({table: 3}, 0), jobs=1)).values(table, "base")
    assert list(bases) == [sum(each.base for each in table.play(0, n).state.rounds) / 4 for n in range(3)]


def test_the_player_under_study_is_followed_from_seat_to_seat():
    duel = arm(load_lab().games["battle-lines"], "easy", "random")
    seats = Counter()
    for number in range(20):
        record = read_record(duel.record(0, number))
        seat, scores = int(record.players[1].startswith("Easy")), record.replay().result.scores
        seats[seat] += 1
        assert duel.measure(0, number)["lead"] == scores[seat] - scores[1 - seat]
    assert min(seats[0], seats[1]) >= 5


def test_a_style_whose_habit_is_against_the_rules_plays_legally():
    assert (
        arm(load_lab().games["battle-lines"], "show-all", "easy", line="pick_two").play(0, 0).result.finished
    )


def test_a_sample_record_is_the_match_that_was_measured():
    duel = arm(load_lab().games["battle-lines"], "easy", "random", recycle="kings", max_hands=7)
    scores = read_record(duel.record(3, 1)).replay().result.scores
    assert abs(scores[0] - scores[1]) == duel.measure(3, 1)["margin"]


def test_memory_grows_only_by_the_numbers_kept_for_each_match(request):
    # A full collection empties Python's free lists, and refilling them would be counted as growth.
    gc.disable()
    request.addfinalizer(gc.enable)

    def peak(games):
        tracemalloc.start()
        play_study(Study({LINES: games}, 0), jobs=1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    play_study(Study({LINES: 120}, 0), jobs=1)  # fills the engine's caches
    kept = 8 * len(LINES.measure(0, 0))
    assert (peak(120) - peak(20)) / 100 < 3 * kept
