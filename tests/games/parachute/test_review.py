from random import Random

from app.games.parachute.review import verdict
from engine.catalog import GAMES
from engine.match import Match
from engine.review import Review, SeatReview
from tests.support.matches import play_randomly


def test_under_a_holding_cost_what_was_paid_is_told_apart_from_the_cards_and_the_play():
    game = GAMES["parachute"]
    match = play_randomly(Match(game, game.options.read({"rounds": 1, "holding_cost": 1}), 3), Random(1))
    view = game.view(match.state, None)
    paid = sum(view.rounds[0].paid)

    def said(lost):
        return verdict(Review([], [SeatReview(lost, [])]), view, ["Ann", "Ben", "Cy"])

    assert paid > 0
    assert "the rest was the cards" in said(paid)
    assert "Other choices might have kept" in said(paid + 20)
    assert said(paid).endswith(f"cost the players {paid} points in all.")
