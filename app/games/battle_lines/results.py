"""How a game of Battle Lines came out."""

from typing import NamedTuple

from app.games.battle_lines.narration import all_four_kings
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
    rows: tuple[Row, ...]
    played_out: bool  # otherwise the cards that were still to be played count for nobody
    mood: str


def results(scene: Scene[View], voice: Voice) -> Results | None:
    finished, scores, winners = scene.result
    if not finished:
        return None
    from_decks = next(
        (event.from_decks for _seq, event in scene.recent if isinstance(event, MatchEnded)), (0, 0)
    )
    rows = [
        Row(seat, voice.label(seat), from_decks[seat], score, seat in winners)
        for seat, score in enumerate(scores)
    ]
    rows.sort(key=lambda row: not row.winner)
    title = voice.victory(winners)
    if scene.ending in CUT_SHORT:
        return Results(*cut_short(scene, voice), tuple(rows), False, voice.mood(winners))
    return Results(title, _why(scene.view, voice, winners), tuple(rows), True, voice.mood(winners))


def _why(view: View, voice: Voice, winners: tuple[Seat, ...]) -> str:
    if view.ending == "four_kings":
        return all_four_kings(winners[0], voice)
    over = _("The cards have run out.")
    if view.ending == "max_hands":
        over = counted("The %(num)s hand is played.", "All %(num)s hands are played.", view.hand)
    return sentences(over, _("Most cards in all wins.") if len(winners) == 1 else _("The totals are equal."))
