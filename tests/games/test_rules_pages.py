import pytest
from markupsafe import Markup

from app.web.rendering.slots import NO_SLOTS
from app.web.rendering.templates import game_folder, macro, templates
from engine.catalog import GAMES

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
COUNTS_ONLY_WITH = {
    "max_hands": {"recycle": "kings"},
    "spy_rank": {"spies": True},
    "flank_limit": {"flanking": True},
}


def rules(game, settings=None):
    options = None if settings is None else game.options.read(settings)
    return templates.get_template(f"{game_folder(game)}/rules.html").render(
        game=game, options=options, slot=NO_SLOTS
    )


def explanation(game, settings=None):
    """The words from the first rule up to the list of options."""
    html = rules(game, settings).partition("<h2>The game</h2>")[2].partition("rulebook-options")[0]
    return Markup(html).striptags()


@every_game
def test_the_public_rules_list_every_option_and_no_rooms_settings(game):
    text = Markup(rules(game)).striptags()
    assert all(option.label in text and option.help in text for option in game.options)
    assert "At this table" not in text


@every_game
def test_a_rooms_settings_come_first(game):
    settings = game.presets[-1].options
    opening = Markup(rules(game, settings).partition("<h2>The game</h2>")[0]).striptags()
    assert all(game.options[name].describe(value) in opening for name, value in settings.items())


@every_game
def test_every_option_changes_the_explanation(game):
    for option in game.options:
        base = COUNTS_ONLY_WITH.get(option.name, {})
        values = option.values[:3]
        assert len({explanation(game, base | {option.name: value}) for value in values}) == len(values), (
            option
        )


@pytest.mark.parametrize(
    ("game_id", "settings", "true", "false"),
    [
        ("parachute", {}, "you and your helper 2 points each", "crash"),
        (
            "parachute",
            {"helper_points": 1, "asker_points": 4},
            "your helper 1 point and you 4",
            "points each",
        ),
        ("parachute", {"scoring": "shared"}, "the whole table 2 points", "put you ahead"),
        ("parachute", {"clock": "turn", "tick_cost": 5}, "loses 5 with every new turn", "once a lap"),
        ("parachute", {"jam": "crash"}, "that is a crash", "reserve"),
        ("parachute", {"holding_cost": 6}, "fits a head costs you 6 points", "only helping"),
        ("parachute", {"holding_cost": 6, "scoring": "shared"}, "the round’s base", "Holding back"),
        ("parachute", {"wrap": False}, "not next to kings", "kings too"),
        ("battle-lines", {"spies": True}, "any jack in your line can peek", "Flanking"),
        ("battle-lines", {"spies": True, "spy_rank": 12}, "any queen in your line can peek", "jack"),
        ("battle-lines", {"flanking": True, "flank_limit": 5}, "5 and 4 make 9", "7"),
        ("battle-lines", {"flanking": True, "flank_limit": 2}, "make 4, and their card is only 3", "7"),
        (
            "battle-lines",
            {"flanking": True, "flank_limit": 14},
            "make 27, and their card is only 14",
            "above 7",
        ),
        ("battle-lines", {"low_initiative": True}, "The lower one captures", "The higher one captures"),
        ("battle-lines", {"recycle": "all_cards", "max_hands": 9}, "for 9 hands", "kings"),
    ],
)
def test_the_explanation_is_true_for_the_room(game_id, settings, true, false):
    text = explanation(GAMES[game_id], settings)
    assert true in text
    assert false not in text


@pytest.mark.parametrize(("game_id", "credit"), [("parachute", "New Rule"), ("battle-lines", "Chris Sanyk")])
def test_the_designers_are_credited_ahead_of_cardtables_rulings(game_id, credit):
    text = explanation(GAMES[game_id])
    assert text.index(credit) < text.index("Cardtable's rulings")


@every_game
def test_the_rules_and_the_picture_need_no_inline_style_or_script(game):
    html = rules(game) + str(macro(f"{game_folder(game)}/intro.html", "picture")())
    assert not [inline for inline in ("style=", "<style", "<script") if inline in html]
