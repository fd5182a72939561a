"""`cardtable replay`: judge match records by the rules."""

import json

import typer

from app.cli.verdicts import EXIT_CODES, AsJson, Files, say, tell_fault, verdicts
from app.records.reader import Replayed


def replay(files: Files, as_json: AsJson = False) -> None:
    """Check match records against the rules, and show how each ends.

    Exits with 2 if something was no record, else with 1 if a record is illegal, else with 0.
    """
    worst = 0
    for verdict in verdicts(files):
        worst = max(worst, EXIT_CODES[type(verdict)])
        if isinstance(verdict, Replayed):
            say(json.dumps(verdict.match.result._asdict()) if as_json else result_in_words(verdict))
        else:
            tell_fault(verdict, as_json)
    raise typer.Exit(worst)


def result_in_words(verdict: Replayed) -> str:
    names, result = verdict.record.players, verdict.match.result
    winners = [names[seat] for seat in result.winners]
    if not result.finished:
        outcome = "is unfinished"
    elif len(winners) == 1:
        outcome = f"was won by {winners[0]}"
    else:
        outcome = f"was tied between {', '.join(winners[:-1])} and {winners[-1]}"
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, result.scores, strict=True))
    return f"{verdict.place}: {verdict.record.game.title} {outcome}. Scores: {scores}."
