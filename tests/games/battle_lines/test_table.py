import re
from random import Random

import pytest

from app.games import KITS
from app.games.battle_lines.prompts import controls
from app.web.language.catalogues import ENGLISH
from app.web.table.words import Voice
from engine.battle_lines.events import Fought
from engine.battle_lines.state import Clash, Fight
from engine.catalog import GAMES
from engine.match import Match
from tests.support.matches import play_randomly
from tests.support.positions import NAMES, first, legal, position, scene_of

PRESENTER = KITS["battle-lines"].presenter
TIE, REINFORCEMENTS = Clash("opening", (("7H",), ("7S",))), Clash("battle", (("4D",), ("JC",)))


def words(name, region_id, seat=0):
    region = next(each for each in PRESENTER.regions(scene_of(position(name), seat)) if each.id == region_id)
    return " ".join(re.sub("<[^>]+>", " ", region.html()).split())


@pytest.mark.parametrize(
    ("fight", "viewer", "sentence"),
    [
        (
            Fight(1, (0,), 0, (TIE, REINFORCEMENTS), 1),
            0,
            "Ben’s 7 attacked your 7. Battle: jack against 4. Ben took 4 cards.",
        ),
        (
            Fight(None, (), None, (TIE,), None),
            1,
            "Initiative: your 7 against Ann’s 7. Each took their own back.",
        ),
        (
            Fight(0, (0, 1), 2, (Clash("opening", (("3C", "5D"), ("9S",))), Clash("ace", (("AH",), ()))), 0),
            None,
            "Ann’s 3 + 5 attacked Ben’s 9. Ann’s ace joined in. Ann took 4 cards.",
        ),
    ],
)
def test_a_fight_is_told_from_the_viewers_side(fight, viewer, sentence):
    assert PRESENTER.narrate(Fought(fight), NAMES, viewer).text == sentence


def test_a_hands_last_fight_stays_in_view_beside_the_next_initiative():
    assert words("initiative", "fights") == (
        "Q Ben attacks Queen beats 8 You take 2 cards 8 A Initiative Ace beats queen You take 2 cards Q"
    )


def test_the_race_counts_won_cards_from_the_viewers_side():
    assert words("initiative", "scoreboard", seat=1) == "You 4 27 to win Ann 8"


@pytest.mark.parametrize("name", ["arranging", "spied", "ace"])
def test_with_recycling_the_race_counts_every_card_even_in_an_open_fight(name):
    assert sum(map(int, re.findall(r"\d+", words(name, "scoreboard")))) == 52
    assert "of 12" in words(name, "caption")


def prompt_of(match, seat=0):
    scene = scene_of(match, seat)
    return controls(scene, Voice.of(scene)).prompt


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    ("options", "topics"),
    [
        ({}, ["initiative", "goal"]),
        ({"low_initiative": True, "recycle": "kings"}, ["low-initiative", "kings"]),
    ],
)
def test_the_first_hints_are_the_initiative_and_goal_of_these_rules(options, topics, seat):
    match = first("battle-lines", 2, lambda match: match.state.fight, **options)
    assert prompt_of(match, seat).topics.split()[:2] == topics


@pytest.mark.parametrize("theirs_waits", [True, False])
def test_an_ace_promises_the_cards_only_if_it_cannot_be_answered(theirs_waits):
    def asked(match):
        if match.state.phase != "answering" or not legal(match):
            return False
        view = scene_of(match, 0).view
        return view.sides[1].ace_in_hole == theirs_waits and view.fight.clashes[-1].kind != "ace"

    rest = prompt_of(first("battle-lines", 2, asked, ace_in_the_hole=True)).rest
    assert ("may answer" in rest, "to take the" in rest) == (theirs_waits, not theirs_waits)


def test_a_plain_move_changes_only_a_little_of_the_page():
    game, rng = GAMES["battle-lines"], Random(1)
    match, sizes = play_randomly(Match(game, game.options.read({}), 2), rng, moves=0), []
    while not match.result.finished:
        before = PRESENTER.regions(scene_of(match, 0))
        after = PRESENTER.regions(scene_of(play_randomly(match, rng, moves=1), 0))
        sizes.append(
            sum(
                len(now.push(ENGLISH))
                for now, then in zip(after, before, strict=True)
                if now.shows != then.shows
            )
        )
    assert sum(sizes) / len(sizes) < 2500
