"""How the scores of a round, or of the match, came about."""

from collections.abc import Sequence
from typing import NamedTuple

from app.games.parachute.spread import Canopy, canopy
from app.web.language.words import _, counted, listed, number, sentences
from app.web.table.scene import Scene
from app.web.table.words import CUT_SHORT, Voice, cut_short
from engine.entries import Seat
from engine.game import leaders
from engine.parachute.options import Options
from engine.parachute.scoring import FULL_SCORE, RESERVE_COST, gains, holding_cost
from engine.parachute.state import RoundScore
from engine.parachute.view import View
from engine.refusals import Phrase


class Row(NamedTuple):
    seat: Seat
    name: str
    initial_of: str  # their own name, also where they are "You"
    given: int
    received: int
    earlier: int  # the total before the rounds that are shown
    total: int
    winner: bool
    paid: int  # for cards held back


class Landing(NamedTuple):
    grade: str  # one of `_GRADES`, "crashed", or "aloft" for a round that was cut short
    canopy: Canopy
    reserves: int


class Results(NamedTuple):
    caption: str  # names its round
    landing: Landing
    title: str
    subtitle: str
    outcome: str  # of the whole match
    sums: tuple[tuple[str, int], ...]  # what every player got alike, and what for
    rows: tuple[Row, ...]
    points: tuple[int, int] | None  # for an assist given and one received; None if the table shares them
    most_helpful: str
    final: bool
    round: int | None  # None for results that cannot be closed
    is_fresh: bool  # the page shows it by itself; otherwise it can be opened again
    awaits_viewer: bool  # the table waits for this viewer's Next round
    holding_cost: int
    mood: str  # "won", "lost" or nothing


# Each is for a base of at least so much.
_GRADES = (
    (80, "perfect", Phrase("A perfect landing!")),
    (60, "soft", Phrase("A soft landing!")),
    (40, "bumpy", Phrase("A bumpy landing.")),
    (0, "hard", Phrase("Ouch! A hard landing.")),
)


def results(scene: Scene[View], voice: Voice) -> Results | None:
    view, final = scene.view, scene.result.finished
    if not final and not (scene.between_rounds if scene.replay else view.rounds):
        return None
    options, rounds = view.options, view.rounds if final else view.rounds[-1:]
    rows, shared = _rows(scene, voice, rounds), options.scoring == "shared"
    sums = _costs(rounds[0], options) if len(rounds) == 1 else _bases(rounds, options)
    for_all = sum(score.base for score in rounds)
    if shared:
        assists = sum(row.given for row in rows)
        sums.append(
            (
                counted("%(num)s card laid to help", "%(num)s cards laid to help", assists),
                assists * options.helper_points,
            )
        )
        for_all += assists * options.helper_points
    if granted := scene.result.scores[0] - view.seats[0].score:
        sums.append((_("The round in play, as it stood"), granted))
        for_all += granted
    sums.append((_("For everyone"), for_all))
    grade, title, subtitle = _graded(scene, voice)
    landed = view if final else scene.round_end or view
    points = None if shared else (options.helper_points, options.asker_points)
    # Over days the next round begins at once, and each player reads these when they next come.
    is_unread = (scene.between_rounds or scene.keep is not None) and scene.seat not in scene.ready
    return Results(
        caption=_("Round %(round)s of %(rounds)s", round=landed.round, rounds=options.rounds),
        landing=Landing(grade, canopy(landed), landed.reserves),
        title=title,
        subtitle=subtitle,
        outcome=_outcome(scene, voice) if final and grade != "aloft" else "",
        sums=tuple(sums),
        rows=rows,
        points=points,
        most_helpful=_most_helpful(rows, voice),
        final=final,
        round=None if final or scene.replay else len(view.rounds),
        is_fresh=final or is_unread,
        awaits_viewer=(scene.between_rounds or is_unread) and scene.seat is not None and not scene.replay,
        holding_cost=holding_cost(options),
        mood={"perfect": "won", "soft": "won", "hard": "lost", "crashed": "lost"}.get(grade, ""),
    )


def _rows(scene: Scene[View], voice: Voice, rounds: Sequence[RoundScore]) -> tuple[Row, ...]:
    # A match that was cut short has assists in a round that never ended.
    unfinished = scene.result.finished
    earlier = scene.view.rounds[: len(scene.view.rounds) - len(rounds)]
    rows = [
        Row(
            seat=seat,
            name=voice.label(seat),
            initial_of=voice.names[seat],
            given=sum(score.given[seat] for score in rounds) + (seen.given if unfinished else 0),
            received=sum(score.received[seat] for score in rounds) + (seen.received if unfinished else 0),
            earlier=_total(earlier, seat),
            total=scene.result.scores[seat] if unfinished else _total(scene.view.rounds, seat),
            winner=seat in scene.result.winners and scene.view.options.scoring != "shared",
            paid=sum(score.paid[seat] for score in rounds),
        )
        for seat, seen in enumerate(scene.view.seats)
    ]
    return tuple(sorted(rows, key=lambda row: (not row.winner, -row.total, -row.given)))


def _total(rounds: Sequence[RoundScore], seat: Seat) -> int:
    return sum(gains(score)[seat] for score in rounds)


def _costs(score: RoundScore, options: Options) -> list[tuple[str, int]]:
    if score.crashed:
        return []
    late = score.ticks - 1
    lateness = counted("%(num)s extra turn", "%(num)s extra turns", late)
    if options.clock == "lap":
        lateness = counted("%(num)s extra lap of the table", "%(num)s extra laps of the table", late)
    reserves = counted("%(num)s reserve pulled in a jam", "%(num)s reserves pulled in a jam", score.reserves)
    sums = [
        (_("A round starts at"), FULL_SCORE),
        (lateness, -late * options.tick_cost),
        (reserves, -score.reserves * RESERVE_COST),
    ]
    sums.append((_("It never falls below 0"), score.base - sum(points for _story, points in sums)))
    return [(story, points) for story, points in sums if points]


def _bases(rounds: Sequence[RoundScore], options: Options) -> list[tuple[str, int]]:
    return [(_in_brief(which, score, options), score.base) for which, score in enumerate(rounds, 1)]


def _in_brief(which: int, score: RoundScore, options: Options) -> str:
    if score.crashed:
        return _("Round %(round)s: crashed", round=which)
    time = counted("%(num)s turn", "%(num)s turns", score.ticks)
    if options.clock == "lap":
        time = counted("%(num)s lap of the table", "%(num)s laps of the table", score.ticks)
    if not score.reserves:
        return _("Round %(round)s: %(time)s", round=which, time=time)
    return counted(
        "Round %(round)s: %(time)s, %(num)s reserve",
        "Round %(round)s: %(time)s, %(num)s reserves",
        score.reserves,
        round=which,
        time=time,
    )


def _graded(scene: Scene[View], voice: Voice) -> tuple[str, str, str]:
    """The latest landing's grade, headline and line. The table's landing comes before who won."""
    if scene.ending in CUT_SHORT:
        return "aloft", *cut_short(scene, voice)
    last = scene.view.rounds[-1]
    if last.crashed:
        return "crashed", _("Crashed!"), _("No card in any hand fitted. Only the points for help are kept.")
    grade, title = next((grade, title) for least, grade, title in _GRADES if last.base >= least)
    if scene.view.options.scoring == "shared":
        return grade, _(title), counted("It pays %(num)s point.", "It pays %(num)s points.", last.base)
    return grade, _(title), counted("%(num)s point each.", "%(num)s points each.", last.base)


def _outcome(scene: Scene[View], voice: Voice) -> str:
    top = max(scene.result.scores)
    if scene.view.options.scoring != "shared":
        return voice.victory(scene.result.winners)
    if scene.replay or scene.is_only_match:
        record = ""
    elif scene.best is None:
        record = _("That is the score to beat in this room.")
    elif top > scene.best:
        record = _("A new best for this room, up from %(points)s!", points=number(scene.best))
    else:
        record = _("The best is %(points)s.", points=number(scene.best))
    scored = (
        _("Together you scored %(points)s in all.")
        if scene.seat is not None
        else _("The table scored %(points)s in all.")
    )
    return sentences(scored % {"points": number(top)}, record)


def _most_helpful(rows: Sequence[Row], voice: Voice) -> str:
    given = [row.given for row in sorted(rows)]
    if not any(given):
        return ""
    helpers = sorted(leaders(given), key=lambda seat: seat != voice.viewer)
    names = listed(map(voice.label, helpers))
    if len(helpers) == 1:
        return counted(
            "%(names)s, with %(num)s card.", "%(names)s, with %(num)s cards.", max(given), names=names
        )
    return counted(
        "%(names)s, with %(num)s card each.", "%(names)s, with %(num)s cards each.", max(given), names=names
    )
