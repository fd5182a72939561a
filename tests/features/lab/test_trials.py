from dataclasses import replace

import pytest

from app.features.lab.arms import arm
from app.features.lab.rule_sets import read_rule_sets
from app.features.lab.runs.forms import read_experiment
from app.features.lab.studies import play_study
from app.features.lab.trials.caveats import caveats_of
from app.features.lab.trials.summary import summarised
from app.games import load_lab

LINES, PARACHUTE = {"game": "battle-lines"}, {"game": "parachute"}
COMPARE = {"compare": "true"}


def trial(form):
    return read_experiment(load_lab(), {"games": "2", "seed": "0"} | form)


def played(form):
    experiment = trial(form)
    return summarised(experiment, play_study(experiment.study, jobs=1))


def test_a_side_is_its_preset_with_whatever_was_filled_in():
    game = load_lab().games["battle-lines"].rules
    form = {"first.spies": "", "second.preset": "tactician", "second.flanking": "false", "second.line": " "}
    first, second = read_rule_sets(game, form)
    assert game.options.changed(first) == {}
    assert game.options.changed(second) == {"symmetric": True, "deuces_over_aces": True, "short_hand": "skip"}


def test_the_largest_change_leads_and_those_that_the_rules_fix_come_last():
    longer = {"second.recycle": "all_cards", "second.max_hands": "8"}
    result, plots = played(LINES | COMPARE | longer | {"bots": "random", "games": "20"})
    assert result["headline"].startswith("Battles changed most, from 1.7")
    assert result["changed"][0] == "battles"
    fixed = {"hands", "moves", "choices", "recycles", "cut_off", "unplayed"}
    assert set(result["changed"][-len(fixed) :]) == fixed
    assert "seat_0_wins" not in result["changed"]
    gold = {place for place, [chart] in enumerate(plots) if any(point.differs for point in chart.points)}
    assert gold == set(result["leading"])


def test_the_better_decks_half_under_symmetric_start_is_no_headline():
    result, _ = played(LINES | {"vary": "symmetric", "bots": "random", "games": "60"})
    assert result["changed"][-1] == "better_deck_wins"
    assert "better deck" not in result["headline"]


def test_too_few_matches_show_no_change_and_say_so():
    result, _ = played(LINES | {"vary": "symmetric", "bots": "random", "games": "4"})
    assert (result["headline"][:18], result["leading"]) == ("No figure differed", [])


def test_a_styles_result_is_that_of_its_own_seat():
    form = PARACHUTE | COMPARE | {"first.rounds": "1", "second.rounds": "1", "second.asker_points": "0"}
    result, _ = played(form | {"bots": "easy", "style": "refuser", "games": "10"})
    _, only_helping_pays = result["arms"]
    assert only_helping_pays["bots"] == ["refuser", "easy", "easy", "easy"]
    assert only_helping_pays["metrics"]["wins"]["mean"] == 0
    assert result["plots"][result["leading"][0]]["title"] == "Wins of the style"


@pytest.mark.parametrize(
    ("form", "words"),
    [
        (PARACHUTE | {"vary": "hands"}, "“Hands” cannot matter here: only hard bots"),
        (PARACHUTE | {"vary": "hands", "bots": "easy", "style": "holder"}, "cannot matter here"),
        (PARACHUTE | {"vary": "holding_cost", "preset": "all-together"}, "only with courtesy scoring"),
        (PARACHUTE | {"vary": "holding_cost", "bots": "easy"}, "never keep back a card that fits"),
        (PARACHUTE | {"vary": "jam", "style": "holder"}, "also shows the gap between the levels"),
        (LINES | {"vary": "max_hands"}, "only when the deck is recycled"),
        (LINES | {"vary": "spy_rank"}, "only with spies"),
        (LINES | {"vary": "flank_limit", "preset": "tactician", "bots": "easy"}, "Only Skill"),
        (LINES | {"vary": "symmetric", "style": "no-spies"}, "plays as any normal bot here"),
        (LINES | {"vary": "spies", "style": "no-spies"}, "bot under “Jacks are Spies: off”"),
        (LINES | COMPARE | {"second.max_hands": "9", "second.spies": "true"}, "“Most hands” cannot matter"),
        (
            LINES | COMPARE | {"first.spies": "true", "second.spy_rank": "5"},
            "cannot matter under “Rank that spies: 5”",
        ),
    ],
)
def test_what_cannot_matter_is_said_beforehand(form, words):
    [caveat] = caveats_of(trial(form))
    assert words in caveat


@pytest.mark.parametrize(
    "form",
    [
        PARACHUTE | {"vary": "hands", "bots": "hard"},
        PARACHUTE | {"vary": "holding_cost"},
        PARACHUTE | {"vary": "holding_cost", "bots": "easy", "style": "holder"},
        LINES | {"vary": "max_hands", "preset": "everything"},
        LINES | COMPARE | {"second.preset": "everything"},
        LINES | COMPARE | {"second.spies": "true", "second.spy_rank": "5"},
    ],
)
def test_what_can_matter_gets_no_caveat(form):
    assert caveats_of(trial(form)) == []


def declared(kind):
    return [
        pytest.param(game, moot, id=moot.name)
        for game in load_lab().games.values()
        for moot in getattr(game, kind)
    ]


def table_where(game, moot, *players):
    """With as much as possible switched on, but for what the moot needs."""
    busiest = {"battle-lines": {"spies": True, "flanking": True}, "parachute": {"rounds": 1}}[game.id]
    return arm(game, *players, **busiest | {name: values[-1] for name, values in moot.under.items()})


@pytest.mark.parametrize(("game", "moot"), declared("moot_options"))
def test_an_option_that_is_called_moot_changes_no_move_and_no_winner(game, moot):
    option = game.rules.options[moot.name]
    other = next(value for value in option.values[::-1] if value != option.default)
    for player in moot.among or ["normal", "hard"]:
        table = table_where(game, moot, *[player] * game.usual_players)
        one, another = (
            replace(table, options=replace(table.options, **{moot.name: value})).play(0, 0)
            for value in (option.default, other)
        )
        assert (one.log, one.result.winners) == (another.log, another.result.winners)


@pytest.mark.parametrize(("game", "moot"), declared("moot_styles"))
def test_a_style_that_is_called_moot_plays_as_its_bot(game, moot):
    styled, plain = (table_where(game, moot, player, "easy") for player in (moot.name, game.styles_of))
    assert styled.play(0, 0).log == plain.play(0, 0).log
