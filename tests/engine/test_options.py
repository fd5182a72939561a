import pytest

from engine.catalog import GAMES
from engine.options import spelled
from engine.refusals import Malformed

OPTIONS = GAMES["parachute"].options
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

# A stored record leaves its defaults out, so changing one would change old matches.
DEFAULTS = {
    "parachute": "rounds=3 scoring=courtesy clock=lap wrap=true jam=reserve deal=five hands=hidden "
    "helper_points=2 asker_points=2 tick_cost=10 holding_cost=0",
    "battle-lines": "symmetric=false deuces_over_aces=false low_initiative=false line=fixed recycle=off "
    "max_hands=30 ace_in_the_hole=false spies=false flanking=false short_hand=play spy_rank=11 "
    "flank_limit=7",
}


@every_game
def test_defaults_never_change(game):
    assert {f"{option.name}={spelled(option.default)}" for option in game.options} == set(
        DEFAULTS[game.id].split()
    )


@every_game
def test_every_value_can_be_typed_as_it_is_spelled(game):
    for option in game.options:
        for value in (*option.values[:3], option.values[-1]):
            assert (
                getattr(game.options.parse({option.name: f" {spelled(value).upper()} "}), option.name)
                == value
            )


@every_game
def test_a_preset_lists_exactly_what_it_changes(game):
    for preset in game.presets:
        assert game.options.changed(game.options.read(preset.options)) == preset.options


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"rounds": 0}, "rounds must be a whole number from 1 to 20, not 0."),
        ({"rounds": 21}, "rounds must be a whole number from 1 to 20, not 21."),
        ({"rounds": True}, "rounds must be a whole number from 1 to 20, not true."),
        ({"rounds": 3.0}, "rounds must be a whole number from 1 to 20, not 3.0."),
        ({"rounds": "3"}, 'rounds must be a whole number from 1 to 20, not "3".'),
        ({"tick_cost": -1}, "tick_cost must be a whole number from 0 to 50, not -1."),
        ({"wrap": 1}, "wrap must be one of true, false, not 1."),
        ({"jam": ["crash"]}, "jam must be one of reserve, crash, not a list."),
        ({"jokers": True}, 'There is no option "jokers". The options are rounds, scoring,'),
        ([], "options must be an object, not a list."),
    ],
)
def test_a_bad_option_is_told_what_is_allowed(values, message):
    with pytest.raises(Malformed) as refused:
        OPTIONS.read(values)
    assert refused.value.code == "bad_option"
    assert refused.value.message.startswith(message)


def test_a_typed_value_that_is_not_allowed_is_quoted_back():
    with pytest.raises(Malformed, match='from 1 to 20, not "many"'):
        OPTIONS.parse({"rounds": "many"})


def test_a_setting_is_described_in_a_few_words():
    assert OPTIONS["rounds"].describe(5) == "Rounds: 5"
    assert OPTIONS["wrap"].describe(False) == "King next to ace: off"
    assert GAMES["battle-lines"].options["line"].describe("free") == "What's up? pick any"
