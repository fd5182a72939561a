"""`cardtable review`: what each player's choices cost, and how much was luck."""

import json
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from functools import partial
from itertools import islice
from typing import Annotated

import typer

from app.cli.common import Jobs
from app.cli.replay import result_in_words
from app.cli.verdicts import EXIT_CODES, AsJson, Files, say, tell_fault, verdicts
from app.records.reader import NoRecord, Replayed, Verdict
from app.server.batches import ready_pool
from app.server.processes import core_count
from engine.entries import Json
from engine.match import Match
from engine.record import read_record
from engine.refusals import Refusal
from engine.review import Mistake, Review, can_be_reviewed, review_match

MISTAKES_SHOWN = 3
RECORDS_AT_A_TIME = 64


def review(
    files: Files,
    seed: Annotated[int, typer.Option(help="The same seed gives the same review, whatever --jobs is.")] = 0,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Show each player's costliest choices, judged only by what they had seen.

    Exits with 2 if something was no record, else with 1 if a record is illegal, else with 0.
    """
    worst = 0
    try:
        for verdict, made in _reviewed(map(_if_reviewable, verdicts(files)), seed, jobs or core_count()):
            worst = max(worst, EXIT_CODES[type(verdict)])
            if not isinstance(verdict, Replayed):
                tell_fault(verdict, as_json)
            elif made:
                for line in [json.dumps(made.to_json())] if as_json else _in_words(verdict, made):
                    say(line)
    except BrokenExecutor:
        raise Refusal("worker_lost", "A worker process was ended.") from None
    raise typer.Exit(worst)


def _if_reviewable(verdict: Verdict) -> Verdict:
    if isinstance(verdict, Replayed) and not can_be_reviewed(game := verdict.record.game):
        return NoRecord("no_review", f"{verdict.place}: {game.title} has no review.")
    return verdict


def _reviewed(found: Iterator[Verdict], seed: int, jobs: int) -> Iterator[tuple[Verdict, Review | None]]:
    batch, work = list(islice(found, RECORDS_AT_A_TIME)), partial(_review, seed)
    with ready_pool(max(1, min(jobs, len(batch))), review_match) as pool:
        while batch:
            records = [each.record.to_json() if isinstance(each, Replayed) else None for each in batch]
            yield from zip(batch, pool.map(work, records) if pool else map(work, records), strict=True)
            batch = list(islice(found, RECORDS_AT_A_TIME))


def _review(seed: int, record: Json | None) -> Review | None:
    return review_match(read_record(record).replay(), seed) if record else None


def _in_words(verdict: Replayed, made: Review) -> Iterator[str]:
    from app.features.replays.kit import ReviewKit
    from app.games import load_kits

    match, names, kit = (
        verdict.match,
        verdict.record.players,
        load_kits()[verdict.record.game.id].extra(ReviewKit),
    )
    assert kit is not None
    yield result_in_words(verdict)
    if match.log:
        yield f"  {kit.verdict(made, match.game.view(match.state, None), names)}"
    for name, (lost, mistakes) in zip(names, made.seats, strict=True):
        yield f"  {name} gave away {kit.cost(lost)}." if mistakes else f"  {name} gave nothing away."
        for mistake in mistakes[:MISTAKES_SHOWN]:
            played, better = _moves_in_words(match, mistake)
            yield f"    Log entry {mistake.at}: {played}. Better by {kit.cost(mistake.lost)}: {better}."


def _moves_in_words(whole: Match, mistake: Mistake) -> Iterator[str]:
    from app.features.replays.kit import ReviewKit
    from app.games import load_kits

    match, kit = Match(whole.game, whole.options, whole.players), load_kits()[whole.game.id].extra(ReviewKit)
    assert kit is not None
    for entry in whole.log[: mistake.at]:
        match.apply(entry)
    for move in (whole.log[mistake.at].to_json(), mistake.better):
        far, near, picks, target = kit.draw(move, match.game.view(match.state, move["seat"]))
        words = [move["move"].replace("_", " "), *(str(near[pick]) for pick in picks)]
        if target is not None:
            words += ["->", far[target] or f"face-down card {target + 1}"]
        yield " ".join(words)
