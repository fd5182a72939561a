"""What the face-down cards could be."""

from hypothesis import HealthCheck, assume, given, settings

from app.games.battle_lines.unseen import Followed, NeverSeen, as_bits, unseen
from engine.cards import DECK, is_red
from engine.catalog import GAMES
from tests.support.matches import matches_in_play, rngs, twin, viewers
from tests.support.positions import first

in_play = matches_in_play(GAMES["battle-lines"]).filter(lambda match: match.state.phase == "attacking")
quickly = settings(max_examples=80, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def candidates(match, viewer, aid=None):
    """For the far side, and then perhaps the near one."""
    aid = aid or unseen(match.options, viewer)
    for _, event in match.events_for(viewer):
        aid.follow(event)
    return [{card for card in DECK if as_bits([card]) & int(side, 16)} for side in aid.mark().split()]


@quickly
@given(in_play)
def test_every_hidden_card_is_among_them_and_no_card_on_show(match):
    for viewer in viewers(match):
        view, sides = match.game.view(match.state, viewer), [1, 0] if viewer is None else [1 - viewer]
        on_show = {slot.card for side in view.sides for slot in side.line if slot and slot.card}
        for seat, possible in zip(sides, candidates(match, viewer), strict=True):
            line = zip(match.state.sides[seat].line, view.sides[seat].line, strict=True)
            assert {posted.card for posted, seen in line if posted and not seen.card} <= possible
            assert not possible & on_show


@quickly
@given(in_play, rngs)
def test_they_tell_nothing_of_what_the_viewer_has_not_seen(match, rng):
    viewer = rng.choice(viewers(match))
    other = twin(match, viewer, rng)
    assume(other)
    assert candidates(match, viewer) == candidates(other, viewer)


def test_the_quick_count_agrees_with_the_bots():
    for hand in range(1, 5):
        match = first(
            "battle-lines", 2, lambda match, hand=hand: match.state.hand == hand, spies=True, flanking=True
        )
        quick, full = (candidates(match, 0, kind(match.options, (1,))) for kind in (NeverSeen, Followed))
        assert quick == full != [set()]


def test_with_a_symmetric_start_they_are_of_the_other_colour():
    [possible] = candidates(first("battle-lines", 2, lambda match: match.state.fight, symmetric=True), 1)
    assert possible
    assert all(map(is_red, possible))
