import re
from random import Random

import pytest

from app.web.presenters import PRESENTERS
from app.web.regions import as_push, render
from engine.battle_lines.events import Fought
from engine.battle_lines.state import Clash, Fight
from engine.catalog import GAMES
from engine.match import Match
from tests.support.matches import play_randomly
from tests.web.presenters.positions import NAMES, position, scene_of

PRESENTER = PRESENTERS["battle-lines"]
TIE, REINFORCEMENTS = Clash("opening", (("7H",), ("7S",))), Clash("battle", (("4D",), ("JC",)))


def words(name, region_id, seat=0):
    region = next(each for each in PRESENTER.regions(scene_of(position(name), seat)) if each.id == region_id)
    return " ".join(re.sub("<[^>]+>", " ", render(region)).split())


@pytest.mark.parametrize(
    ("fight", "viewer", "sentence"),
    [
        (
            Fight(1, (0,), 0, (TIE, REINFORCEMENTS), 1),
            0,
            "Ben’s 7 attacked your 7. Battle: jack against 4. Ben took 4.",
        ),
        (
            Fight(None, (), None, (TIE,), None),
            1,
            "Initiative: your 7 against Ann’s 7. Each took their own back.",
        ),
        (
            Fight(0, (0, 1), 2, (Clash("opening", (("3C", "5D"), ("9S",))), Clash("ace", (("AH",), ()))), 0),
            None,
            "Ann’s 3 + 5 attacked Ben’s 9. Ann’s ace joined in. Ann took 4.",
        ),
    ],
)
def test_a_fight_is_told_from_the_viewers_side(fight, viewer, sentence):
    assert PRESENTER.narrate(Fought(fight), NAMES, viewer).text == sentence


def test_a_hands_last_fight_stays_in_view_beside_the_next_initiative():
    assert words("initiative", "fights") == (
        "Q Ben attacks Queen beats 8 You take 2 8 A Initiative Ace beats queen You take 2 Q"
    )


def test_the_race_counts_won_cards_from_the_viewers_side():
    assert words("initiative", "scoreboard", seat=1) == "You 4 27 wins Ann 8"


@pytest.mark.parametrize("name", ["arranging", "spied", "ace"])
def test_with_recycling_the_race_counts_every_card_even_in_an_open_fight(name):
    assert sum(map(int, re.findall(r"\d+", words(name, "scoreboard")))) == 52
    assert "of 12" in words(name, "caption")


def test_a_plain_move_changes_only_a_little_of_the_page():
    game, rng = GAMES["battle-lines"], Random(1)
    match, sizes = play_randomly(Match(game, game.options.read({}), 2), rng, moves=0), []
    while not match.result.finished:
        before = PRESENTER.regions(scene_of(match, 0))
        after = PRESENTER.regions(scene_of(play_randomly(match, rng, moves=1), 0))
        sizes.append(sum(len(as_push(region)) for region in after if region not in before))
    assert sum(sizes) / len(sizes) < 2500
