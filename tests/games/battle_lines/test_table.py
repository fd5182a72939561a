import re
from random import Random

import pytest

from app.games import load_kits
from app.games.battle_lines import review
from app.games.battle_lines.prompts import controls
from app.games.battle_lines.results import results
from app.web.language.catalogues import ENGLISH
from app.web.table.words import Voice
from engine.battle_lines.events import Fought
from engine.battle_lines.moves import Spy
from engine.battle_lines.state import Clash, Fight
from engine.cards import VALUE
from engine.catalog import GAMES
from engine.match import Match
from tests.support.matches import play_randomly
from tests.support.positions import NAMES, first, legal, may, position, scene_of

PRESENTER = load_kits()["battle-lines"].presenter
TIE, REINFORCEMENTS = Clash("opening", (("7H",), ("7S",))), Clash("battle", (("4D",), ("JC",)))


def words(name, region_id, seat=0, names=NAMES):
    regions = PRESENTER.regions(scene_of(position(name), seat, names))
    region = next(each for each in regions if each.id == region_id)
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


@pytest.mark.parametrize("region_id", ["fights", "scoreboard"])
@pytest.mark.parametrize(("name", "html"), [("{0}", "{0}"), ("{race", "{race"), ("<b>%s", "&lt;b&gt;%s")])
def test_a_name_stays_text_in_the_regions_that_are_filled_in(region_id, name, html):
    plain = words("initiative", region_id, seat=None)
    assert "Ben" in plain
    assert words("initiative", region_id, seat=None, names=("Ann", name)) == plain.replace("Ben", html)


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
        ({}, ["goal", "initiative"]),
        ({"low_initiative": True, "recycle": "kings"}, ["kings", "low-initiative"]),
    ],
)
def test_the_first_hints_are_the_goal_and_then_the_initiative_of_these_rules(options, topics, seat):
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


def test_the_table_names_the_rank_that_spies_and_the_highest_that_flanks():
    options = {"spies": True, "spy_rank": 14, "flanking": True, "flank_limit": 12}
    match = first("battle-lines", 2, lambda match: may(match, Spy), **options)
    page = "".join(region.html() for region in PRESENTER.regions(scene_of(match, 0)))
    for sentence in ("Spy with an ace", "An ace spies on", "An ace may <b>spy", "each a queen or lower"):
        assert sentence in page
    match.apply(may(match, Spy)[0])
    spied = match.events_for(1)[-1].event
    assert re.fullmatch(r"Ann’s ace spied on your card \d\.", PRESENTER.narrate(spied, NAMES, 1).text)


def test_a_review_gives_a_reason_only_from_cards_that_the_player_could_see():
    game, seen = GAMES["battle-lines"], set()
    for seed in range(8):
        match = play_randomly(Match(game, game.options.read({}), 2), Random(seed), moves=0)
        (seat,) = game.awaited(match.state)
        view = game.view(match.state, seat)
        for move in game.legal_moves(match.state, seat):
            card, target = view.sides[seat].line[move.slots[0]].card, view.sides[1 - seat].line[move.at].card
            lead = VALUE[card] - VALUE[target] if target else 0
            said = review.reason({}, move.to_json(), view)
            assert ("sure win" in said, " up " in said) == (lead > 0, lead < 0)
            assert ("hidden" in said) == (target is None)
            seen.add(said)
    assert len(seen) == 6
    assert "" not in seen


def test_a_review_calls_no_win_sure_while_the_rival_has_an_ace_in_the_hole():
    game, said = GAMES["battle-lines"], set()
    for seed in range(8):
        match = Match(game, game.options.read({"ace_in_the_hole": True}), 2)
        (seat,) = game.awaited(play_randomly(match, Random(seed), moves=0).state)
        view = game.view(match.state, seat)
        said |= {review.reason({}, move.to_json(), view) for move in game.legal_moves(match.state, seat)}
    assert "The higher card takes both, unless your rival spends their ace." in said
    assert not any("sure win" in each for each in said)


def test_after_a_forfeit_with_recycling_the_result_and_the_piles_agree_with_the_race():
    match = position("spied")
    scene = scene_of(match, 0, ending="forfeit", result=match.result._replace(finished=True, winners=(1,)))
    race = [int(count) for count in re.findall(r"\d+", words("spied", "scoreboard"))]
    assert [row.total for row in results(scene, Voice.of(scene)).rows] == race != list(match.result.scores)
    assert [words("spied", f"{end}-pile") for end in ("near", "far")] == [f"Owned {count}" for count in race]
