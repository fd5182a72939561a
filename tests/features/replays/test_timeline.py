from random import Random

import pytest
from hypothesis import given, settings

from app.features.replays.chart import MOST_POINTS
from app.features.replays.kit import ChartKit
from app.features.replays.queries import upload_of
from app.features.replays.timeline import ENTRIES_A_SECTION, Timeline
from app.games import load_kits
from engine.catalog import GAMES
from engine.match import Match
from engine.record import read_record
from engine.sight import sight_of
from tests.support.matches import matches_in_play, play_randomly
from tests.support.records import played, record


def timeline_of(match, **heading):
    written = read_record(record(match))
    timeline = Timeline(upload_of(written).heading._replace(**heading))
    list(timeline.filling(record(match)["log"], load_kits()[match.game.id].extra(ChartKit).point))
    return timeline


def positions(timeline):
    return [timeline.position(at) for at in range(timeline.last + 1)]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_position_is_the_match_as_it_stood_and_the_bot_sees_what_its_seat_saw(game):
    @settings(max_examples=12, derandomize=True, deadline=None, database=None)
    @given(matches_in_play(game))
    def check(match):
        timeline, then = timeline_of(match), Match(game, match.options, match.players)
        for position in positions(timeline):
            for entry in match.log[then.seq : position.seq]:
                then.apply(entry)
            assert position.state == then.state
            seat = position.at % match.players
            assert timeline.sight(position, seat) == sight_of(then, seat)
        assert then.seq == match.seq

    check()


def test_a_round_ends_on_its_scores_and_the_next_begins_with_a_position_of_its_own():
    every = positions(timeline_of(played("parachute", rounds=2)))
    [pause] = [position for position in every if position.between_rounds]
    dealt = every[pause.at + 1]
    assert (pause.next_move, len(dealt.state.spread), dealt.seq) == (None, 1, pause.seq + 1)


def test_a_forfeit_shows_the_table_as_it_was_left_and_then_its_winner():
    game = GAMES["battle-lines"]
    match = play_randomly(Match(game, game.options.read({}), 2), Random(1), moves=3)
    *_, left, ended = positions(timeline_of(match, ending="forfeit", scores=[4, 6], winners=[0]))
    assert (left.state, left.ending, left.result.finished) == (match.state, None, False)
    assert (ended.ending, ended.result) == ("forfeit", (True, (4, 6), (0,)))


def test_no_position_of_a_long_match_costs_more_than_a_few_entries(monkeypatch):
    timeline, applied = timeline_of(played("parachute", rounds=20)), []
    apply = timeline.game.apply
    monkeypatch.setattr(timeline.game, "apply", lambda *step: applied.append(step) or apply(*step))
    assert timeline.last > 20 * ENTRIES_A_SECTION
    for at in range(timeline.last - ENTRIES_A_SECTION, timeline.last + 1):
        applied.clear()
        timeline.position(at)
        assert 1 <= len(applied) <= ENTRIES_A_SECTION


def test_the_chart_of_a_long_match_stays_light_and_ends_on_what_parts_the_players():
    match = played("parachute", rounds=20)
    base, lines = sum(each.base for each in match.state.rounds), timeline_of(match).chart.lines
    assert tuple(base + line.final for line in lines) == match.result.scores
    assert all(len(line.path.split()) <= 2 * (MOST_POINTS + 1) for line in lines)


def test_a_table_with_one_score_has_one_line():
    match = played("parachute", rounds=1, scoring="shared")
    [line] = timeline_of(match).chart.lines
    assert (line.seat, line.final) == (None, match.result.scores[0])


def test_with_recycling_the_chart_counts_owned_cards_so_a_shuffle_loses_none():
    chart = timeline_of(played("battle-lines", recycle="all_cards", max_hands=12)).chart
    assert chart.title == "Cards owned"
    assert sum(line.halfway for line in chart.lines) == sum(line.final for line in chart.lines) == 52
