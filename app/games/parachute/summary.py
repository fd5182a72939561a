"""How a match of Parachute stands, in a line."""

from collections.abc import Sequence

from app.web.game_kit import Summary
from app.web.language.words import _, counted, sentences
from engine.game import leaders
from engine.match import Match
from engine.parachute.view import View


def summary(match: Match, names: Sequence[str]) -> Summary:
    view: View = match.game.view(match.state, None)
    scores, to_lay = match.result.scores, view.pile_size + sum(seat.hand_size for seat in view.seats)
    left = counted(
        "Round %(round)s has %(num)s card to go.",
        "Round %(round)s has %(num)s cards to go.",
        to_lay,
        round=view.round,
    )
    leader, *level = leaders(scores)
    ahead = "" if level else _("%(name)s leads, with %(score)s.", name=names[leader], score=scores[leader])
    progress = _("Round %(round)s of %(rounds)s", round=view.round, rounds=view.options.rounds)
    if view.options.rounds == 1:  # a tournament's usual rules, where "round" already means something else
        progress = counted("%(num)s card to go", "%(num)s cards to go", to_lay)
    return Summary(scores, progress, sentences(left, ahead))
