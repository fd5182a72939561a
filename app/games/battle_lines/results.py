"""How a game of Battle Lines came out."""

from typing import NamedTuple

from app.games.battle_lines.narration import all_four_kings
from app.games.battle_lines.race import race_counts
from app.web.language.words import _, counted, sentences
from app.web.table.scene import Scene
from app.web.table.words import CUT_SHORT, Voice, cut_short
from engine.battle_lines.events import MatchEnded
from engine.battle_lines.view import View
from engine.entries import Seat


class Row(NamedTuple):
    seat: Seat
    name: str
    from_deck: int
    total: int
    winner: bool


class Results(NamedTuple):
    title: str
    subtitle: str
    why: str  # it ended, if it was played out; otherwise the cards still to be played count for nobody
    rows: tuple[Row, ...]  # the near side first
    mood: str


def results(scene: Scene[View], voice: Voice) -> Results | None:
    finished, scores, winners = scene.result
    if not finished:
        return None
    view, is_cut_short = scene.view, scene.ending in CUT_SHORT
    ends = (event.from_decks for _seq, event in scene.recent if isinstance(event, MatchEnded))
    from_decks, totals = next(ends, (0, 0)), race_counts(view) if is_cut_short else scores
    rows = tuple(
        Row(seat, voice.label(seat), from_decks[seat], totals[seat], seat in winners)
        for seat in ((1, 0) if scene.seat else (0, 1))
    )
    if is_cut_short:
        return Results(*cut_short(scene, voice), "", rows, voice.mood(winners))
    why = _why(view, voice, winners)
    subtitle = why if view.ending == "four_kings" else ""
    return Results(voice.victory(winners), subtitle, why, rows, voice.mood(winners))


def _why(view: View, voice: Voice, winners: tuple[Seat, ...]) -> str:
    if view.ending == "four_kings":
        return all_four_kings(winners[0], voice)
    over = _("The cards have run out.")
    if view.ending == "max_hands":
        over = counted("The %(num)s hand is played.", "All %(num)s hands are played.", view.hand)
    return sentences(over, _("Most cards in all wins.") if len(winners) == 1 else _("The totals are equal."))
