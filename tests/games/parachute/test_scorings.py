import pytest

from app.features.lab.arms import arm
from app.features.lab.experiments.evidence import Evidence
from app.features.lab.studies import Study, play_study
from app.games.parachute.lab.game import PARACHUTE
from app.games.parachute.lab.scorings import CHOSEN, DODGES, PRESET, Scoring, Tallies, tables_for
from engine.match import Match
from engine.parachute.moves import Lay

SEED = 0  # not the findings', whose matches chose the preset


def played(games):
    return Evidence(play_study(Study(games, SEED), jobs=1))


def among_helpers(style, **options):
    return arm(PARACHUTE, style, "helper", "helper", "helper", **options)


@pytest.mark.parametrize("scoring", [CHOSEN, Scoring(4, 0, 0), Scoring(1, 2, 10)], ids=str)
def test_rescoring_matches_agrees_with_playing_them_for_those_points(scoring):
    counted, scored = tables_for(4)["keeper"], among_helpers("keeper", **scoring._asdict())
    evidence = played({counted: 8, scored: 8})
    tallies = Tallies(evidence, counted)
    assert tallies.own_wins(scoring) == pytest.approx(evidence.values(scored, "wins"))
    assert tallies.most_helpful_wins(scoring) == pytest.approx(evidence.values(scored, "most_helpful_wins"))


@pytest.mark.parametrize("games", [150, pytest.param(2000, marks=pytest.mark.soak)])
@pytest.mark.sweep
def test_under_the_preset_the_most_helpful_of_four_wins_and_no_dodge_pays(games):
    tables = {style: among_helpers(style, **PRESET.options) for style in ("helper", *DODGES)}
    # These two lose by far, so a few matches show it.
    few = {tables[style]: games // 5 for style in ("refuser", "holder")}
    evidence = played(dict.fromkeys(tables.values(), games) | few)
    assert evidence.of(tables["helper"], "most_helpful_wins").mean >= 0.7
    assert max(evidence.of(tables[style], "wins").mean for style in DODGES) <= 0.25


def test_the_keeper_lays_its_last_two_cards_only_when_it_may_not_end_its_turn():
    table = among_helpers("keeper", rounds=1)
    whole, seat = table.play(SEED, 0), table.seating(SEED, 0).index(0)
    match, left = Match(whole.game, whole.options, 4), []
    for entry in whole.log:
        is_free = match.state.turn.idle_before < 4
        match.apply(entry)
        if isinstance(entry, Lay) and entry.seat == seat and is_free:
            left.append(len(match.state.hands[seat]))
    assert min(left) == 2
