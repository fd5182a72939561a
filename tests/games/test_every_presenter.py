"""What must hold of every game's presenter, in any position and for any viewer."""

import json
import re
from html.parser import HTMLParser
from itertools import combinations

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from app.games import load_kits
from app.web.rendering.templates import macro
from engine.catalog import GAMES
from engine.parachute.moves import Ask
from engine.refusals import Malformed
from tests.support.matches import matches_in_play, replayed, rngs, twin, viewers
from tests.support.positions import NAMES, POSITIONS, position, scene_of

in_play = st.sampled_from(list(GAMES.values())).flatmap(matches_in_play)
quickly = settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def page_of(match, scene):
    presenter = load_kits()[match.game.id].presenter
    regions = {region.id: region.html() for region in presenter.regions(scene)}
    return str(macro("table/layout.html", "layout")(match.game, presenter.stage, regions, "", "", ""))


def log_of(match, seat, names=NAMES):
    return [
        load_kits()[match.game.id].presenter.narrate(event, names, seat)
        for _, event in match.events_for(seat)
    ]


class Elements(HTMLParser):
    """The attributes of each element that has an id."""

    def __init__(self, page):
        super().__init__()
        self.by_id = {}
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        if name := dict(attributes).get("id"):
            assert name not in self.by_id
            self.by_id[name] = dict(attributes)


def forms_offered(page):
    """Every move's form that taps on this page can send."""
    elements = Elements(page).by_id
    for element in elements.values():
        yield from (form for form in json.loads(element.get("data-send", "[]")) if "move" in form)
    for offer in json.loads(elements["prompt"].get("data-offers", "[]")):
        for count in range(offer.get("least", 1), offer.get("most", 1) + 1):
            for picks in combinations(offer["picks"], count):
                form = {"move": offer["move"], offer["field"]: [elements[pick]["value"] for pick in picks]}
                for target in map(elements.__getitem__, offer["targets"]):
                    yield form | ({target["name"]: target["value"]} if "name" in target else {})


def assert_offers_just_the_legal_moves(match):
    for seat in range(match.players):
        forms = forms_offered(page_of(match, scene_of(match, seat)))
        moves = {
            match.game.read_entry(load_kits()[match.game.id].presenter.read_form(seat, form))
            for form in forms
        }
        legal = set(match.game.legal_moves(match.state, seat))
        if match.game.id == "parachute" and scene_of(match, seat).view.jammed:
            legal.discard(Ask(seat))  # nobody could help, so it is offered again after the reserve
        assert moves == legal


@quickly
@given(in_play)
def test_a_page_offers_every_legal_move_and_no_other(match):
    assert_offers_just_the_legal_moves(match)


@pytest.mark.parametrize("name", POSITIONS)
def test_a_telling_position_offers_every_legal_move_and_no_other(name):
    assert_offers_just_the_legal_moves(position(name))


@quickly
@given(in_play, rngs)
def test_matches_that_differ_only_in_hidden_cards_look_the_same(match, rng):
    seat = rng.choice(viewers(match))
    other = twin(match, seat, rng)
    assume(other)
    assert page_of(match, scene_of(match, seat)) == page_of(other, scene_of(other, seat))
    assert log_of(match, seat) == log_of(other, seat)


@quickly
@given(in_play)
def test_the_regions_are_the_same_all_through_and_each_is_on_the_page(match):
    presenter = load_kits()[match.game.id].presenter
    just_dealt = replayed(match, match.log[:1])
    ids = [region.id for region in presenter.regions(scene_of(just_dealt, None))]
    for seat in viewers(match):
        scene = scene_of(match, seat)
        assert [region.id for region in presenter.regions(scene)] == ids
        assert all(re.match(rf'<\w+ id="{region.id}"', region.html()) for region in presenter.regions(scene))
        assert set(ids) <= set(Elements(page_of(match, scene)).by_id)


@pytest.mark.parametrize("name", POSITIONS)
def test_a_spectator_and_a_replay_have_no_controls(name):
    match = position(name)
    replay = scene_of(match, 0, replay=True, view=match.game.open_view(match.state, 0))
    for scene in (scene_of(match, None), replay):
        assert not re.search("data-(pick|target|send|offers|preference)", page_of(match, scene))


@pytest.mark.parametrize("name", POSITIONS)
@pytest.mark.parametrize(
    ("ending", "winners", "words"), [("forfeit", (1,), "Ben wins"), ("abandoned", (), "Nobody")]
)
def test_a_match_that_was_cut_short_says_so_and_offers_nothing(name, ending, winners, words):
    match = position(name)
    result = match.result._replace(finished=True, winners=winners)
    page = page_of(match, scene_of(match, 0, ending=ending, result=result, legal=(), awaited=(), invited=()))
    assert words in page
    assert ending in page
    assert not list(forms_offered(page))


@pytest.mark.parametrize("name", POSITIONS)
def test_names_stay_text(name):
    match = position(name)
    for seat in (0, None):
        page = page_of(match, scene_of(match, seat, names=["'\"><script>"] * 8))
        assert "<script>" not in page
        assert "&lt;script&gt;" in page


@pytest.mark.parametrize(
    ("game", "form", "sentence"),
    [
        ("parachute", {"move": "lay", "on": "0"}, "Pick a card from your hand first."),
        ("parachute", {"move": "lay", "cards": "7H"}, "Pick one card on the table to lay it on."),
        ("parachute", {"move": "assist", "card": ["7H", "7S"], "on": "0"}, "Pick one card from your hand."),
        ("parachute", {"move": "deal", "deck": []}, 'There is no move "deal" in this game.'),
        ("battle-lines", {"move": "attack", "at": "0"}, "Pick one of your cards first."),
        ("battle-lines", {"move": "spy", "with": "0"}, "Pick one card in the other line."),
        ("battle-lines", {"move": "arrange", "up": ["-1"]}, '"-1" is not a place on the table.'),
        ("battle-lines", {"move": "arrange", "up": [True]}, "true is not a place on the table."),
        ("battle-lines", {"move": "arrange", "up": "9" * 5000}, "is not a place on the table."),
        ("battle-lines", {"move": ["ace"]}, "There is no move a list in this game."),
    ],
)
def test_a_form_that_means_no_move_is_refused_in_a_sentence(game, form, sentence):
    with pytest.raises(Malformed, match=re.escape(sentence)):
        load_kits()[game].presenter.read_form(0, form)


def test_a_form_cannot_name_another_seat():
    assert load_kits()["parachute"].presenter.read_form(2, {"move": "ask", "seat": 0}) == {
        "seat": 2,
        "move": "ask",
    }
