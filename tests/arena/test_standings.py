from collections import Counter
from statistics import fmean, stdev

import pytest

from app.arena.contest import plan_contest, play_numbered
from app.arena.report import Report
from app.arena.standings import Tally
from app.features.lab.simulation import level_bot
from app.own_bots.simulated import play_or_fault
from engine.bots import bot_for
from engine.catalog import GAMES
from engine.selfplay import play_match

SEED = 3


def contest_of(game, levels, players=None, **options):
    return plan_contest(game, list(map(level_bot, levels)), players, options, SEED)


def report_of(game, levels, deals, players=None, **options):
    contest = contest_of(game, levels, players, **options)
    tally = Tally(contest)
    for number in range(deals * len(contest.tables)):
        tally.add(play_numbered(play_or_fault, contest.tables, number))
    return Report(contest, levels, deals, tally.standings(), seconds=1)


def result_of(game_id, levels, deal, **options):
    game, bots = GAMES[game_id], [bot_for(game_id, level) for level in levels]
    return play_match(game, game.options.read(options), bots, f"{SEED}/{deal}").result


def students_interval(values):
    assert len(values) == 10
    mean, reach = fmean(values), 2.2622 * stdev(values) / 10**0.5
    return pytest.approx({"mean": mean, "low": mean - reach, "high": mean + reach}, abs=1e-3)


@pytest.mark.parametrize(("game", "players", "times"), [("battle-lines", 2, 2), ("parachute", 5, 1)])
def test_each_bot_has_every_seat_alike(game, players, times):
    levels = ["random", "normal", "random"]
    contest = contest_of(game, levels, players)
    seats = Counter((each.entrant, each.seat) for each in contest.appearances)
    assert seats == {(entrant, seat): times for entrant in range(3) for seat in range(players)}
    for each in contest.appearances:
        seated = [player.label for player in contest.tables[each.table].players]
        assert seated.pop(each.seat) == levels[each.entrant]
        assert seated == (["normal"] * 4 if each.rival is None else [levels[each.rival]])


def test_at_a_large_table_the_figure_is_the_mean_score_among_normal_bots_with_the_deal_as_the_sample():
    def by_deal(level):
        tables = [["normal"] * seat + [level] + ["normal"] * (2 - seat) for seat in range(3)]
        return [
            fmean(
                result_of("parachute", each, deal, rounds=1).scores[seat] for seat, each in enumerate(tables)
            )
            for deal in range(10)
        ]

    best, worst = report_of("parachute", ["random", "normal"], 10, 3, rounds="1").to_json()["bots"]
    normal, random = by_deal("normal"), by_deal("random")
    assert (best.pop("bot"), worst.pop("bot")) == ("normal", "random")
    assert best.pop("against") == [
        None,
        students_interval([a - b for a, b in zip(normal, random, strict=True)]),
    ]
    assert best == students_interval(normal)
    assert worst["mean"] == pytest.approx(fmean(random))


def test_in_duels_the_figure_is_the_share_of_the_points_against_all_the_others():
    def points(seat, levels, deal):
        winners = result_of("battle-lines", levels, deal).winners
        return (seat in winners) / len(winners)

    by_deal = [
        (points(0, ["easy", "random"], deal) + points(1, ["random", "easy"], deal)) / 2 for deal in range(200)
    ]
    easy, one, other = report_of("battle-lines", ["random", "easy", "random"], 200).to_json()["bots"]
    assert (easy["bot"], easy["mean"]) == ("easy", pytest.approx(fmean(by_deal)))
    # Its 800 matches are only 200 samples.
    assert easy["high"] - easy["low"] == pytest.approx(2 * 1.96 * stdev(by_deal) / 200**0.5, rel=0.03)
    assert one["against"][0]["mean"] == pytest.approx(1 - easy["mean"])
    assert one["against"][2]["mean"] == 0.5
    assert one["mean"] == other["mean"] == pytest.approx((1.5 - easy["mean"]) / 2)


def test_a_star_marks_only_a_result_that_is_clear():
    lines = report_of("battle-lines", ["easy", "easy", "random"], 40).in_words().splitlines()
    assert [[cell.endswith("*") for cell in line.split()[2:]] for line in lines[7:10]] == [
        [False, False, True],
        [False, False, True],
        [True, True, False],
    ]


def test_one_deal_gives_a_score_no_interval():
    report = report_of("parachute", ["easy", "normal"], 1, rounds="1")
    assert [(each["low"], each["high"]) for each in report.to_json()["bots"]] == [(None, None)] * 2
    assert report.in_words().endswith("1 deal and 5 matches in 1.00 s.")
