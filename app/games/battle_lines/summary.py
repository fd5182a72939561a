"""How a match of Battle Lines stands, in a line."""

from collections.abc import Sequence

from app.games.battle_lines.race import race_counts
from app.web.game_kit import Summary
from app.web.language.words import _
from engine.battle_lines.view import View
from engine.match import Match


def summary(match: Match, names: Sequence[str]) -> Summary:
    view: View = match.game.view(match.state, None)
    counts = race_counts(view)
    facts = {
        "hand": view.hand,
        "most": max(counts),
        "fewest": min(counts),
        "name": names[counts[1] > counts[0]],
    }
    if counts[0] == counts[1]:
        sentence = _("It is level at %(most)s each, in hand %(hand)s.")
    else:
        sentence = _("%(name)s leads by %(most)s to %(fewest)s, in hand %(hand)s.")
    return Summary(counts, _("Hand %(hand)s", hand=view.hand), sentence % facts)
