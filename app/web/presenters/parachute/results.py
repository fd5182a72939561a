"""How the scores of a round, or of the match, came about."""

from collections.abc import Sequence
from typing import NamedTuple

from app.web.presenters.words import CUT_SHORT, Voice, counted
from app.web.scene import Scene
from engine.entries import Seat
from engine.game import leaders
from engine.parachute.options import Options
from engine.parachute.scoring import FULL_SCORE, RESERVE_COST
from engine.parachute.state import RoundScore
from engine.parachute.view import View


class Row(NamedTuple):
    seat: Seat
    name: str
    given: int
    received: int
    total: int
    winner: bool


class Results(NamedTuple):
    title: str
    subtitle: str
    crashed: bool
    sums: tuple[tuple[str, int], ...]  # what every player got alike, and what for
    rows: tuple[Row, ...]
    points: tuple[int, int] | None  # for an assist given and one received; None if the table shares them
    most_helpful: str
    final: bool


def results(scene: Scene[View], voice: Voice) -> Results | None:
    view, final = scene.view, scene.result.finished
    if not final and not scene.between_rounds:
        return None
    options, first = view.options, 0 if final else len(view.rounds) - 1
    rounds = view.rounds[first:]
    rows = _rows(scene, voice, rounds)
    sums = [
        (_base_story(number, score, options), score.base) for number, score in enumerate(rounds, first + 1)
    ]
    shared = options.scoring == "shared"
    if shared:
        assists = sum(row.given for row in rows)
        sums.append(
            (f"{counted(assists, 'assist')} × {options.helper_points}", assists * options.helper_points)
        )
    title, subtitle = _match_titles(scene, voice) if final else _round_titles(rounds[-1])
    crashed = bool(rounds) and rounds[-1].crashed
    points = None if shared else (options.helper_points, options.asker_points)
    return Results(title, subtitle, crashed, tuple(sums), rows, points, _most_helpful(rows, voice), final)


def _rows(scene: Scene[View], voice: Voice, rounds: Sequence[RoundScore]) -> tuple[Row, ...]:
    # A match that was cut short has assists in a round that never ended.
    unfinished = scene.result.finished
    rows = [
        Row(
            seat,
            voice.who(seat),
            sum(score.given[seat] for score in rounds) + (tally.given if unfinished else 0),
            sum(score.received[seat] for score in rounds) + (tally.received if unfinished else 0),
            tally.score,
            seat in scene.result.winners and scene.view.options.scoring != "shared",
        )
        for seat, tally in enumerate(scene.view.seats)
    ]
    return tuple(sorted(rows, key=lambda row: (not row.winner, -row.total, -row.given)))


def _base_story(number: int, score: RoundScore, options: Options) -> str:
    if score.crashed:
        return f"Round {number}: crashed"
    costs = [
        (score.ticks - 1, options.tick_cost, f"extra {options.clock}"),
        (score.reserves, RESERVE_COST, "reserve"),
    ]
    paid = "".join(f" − {count * cost} for {counted(count, what)}" for count, cost, what in costs if count)
    return f"Round {number}: {FULL_SCORE}{paid}"


def _round_titles(score: RoundScore) -> tuple[str, str]:
    if score.crashed:
        return "Crashed!", "No card in any hand fitted. Only the points for help are kept."
    return "Landed!", f"Every card is down, and everyone gains {score.base}."


def _match_titles(scene: Scene[View], voice: Voice) -> tuple[str, str]:
    winners, top = scene.result.winners, max(scene.result.scores)
    if scene.ending in CUT_SHORT:
        return voice.victory(winners), CUT_SHORT[scene.ending]
    if scene.view.options.scoring != "shared":
        return f"{voice.victory(winners)}!", f"{top} points after {counted(len(scene.view.rounds), 'round')}."
    if scene.best is None:
        record = "That is the score to beat in this room."
    else:
        record = (
            f"A new best for this room, up from {scene.best}!"
            if top > scene.best
            else f"The best is {scene.best}."
        )
    return f"Together you scored {top}" if scene.seat is not None else f"The table scored {top}", record


def _most_helpful(rows: Sequence[Row], voice: Voice) -> str:
    given = [row.given for row in sorted(rows)]
    return f"{voice.group(leaders(given))}, with {counted(max(given), 'assist')}" if any(given) else ""
