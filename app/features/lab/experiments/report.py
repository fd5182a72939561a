"""The findings: every question answered from one seed, as a document and as files for the site."""

import json
import textwrap
from collections.abc import Iterable
from pathlib import Path

from app.features.lab.arms import Arm
from app.features.lab.experiments.evidence import Evidence
from app.features.lab.experiments.questions import Question
from app.features.lab.experiments.results import plot_json
from app.features.lab.plotting.svg import draw
from app.features.lab.studies import Samples, Study
from engine.catalog import GAMES
from engine.entries import Json
from engine.refusals import Refusal

DOCUMENT = Path("docs/findings.md")
SITE_FILES = Path("static/findings")


def study_of(questions: Iterable[Question], seed: int) -> Study:
    """An arm that serves several questions is played once."""
    games: dict[Arm, int] = {}
    for question in questions:
        for arm, count in question.games.items():
            games[arm] = max(count, games.get(arm, 0))
    return Study(games, seed)


def write_report(questions: Iterable[Question], samples: Samples, root: Path) -> None:
    """Writes nothing if the figures contradict any written answer."""
    evidence = Evidence(samples)
    answers, plots, broken = [], {}, []
    for question in questions:
        answer, charts = question.answer(evidence), question.charts(evidence)
        broken += [f"{question.id}: {claim}" for claim, holds in answer.claims.items() if not holds]
        plots[question.id] = draw(charts)
        answers.append(
            {
                "id": question.id,
                "game": question.game.id,
                "title": question.title,
                "verdict": answer.verdict,
                "details": list(answer.details),
                "setting": question.setting(evidence),
                "plot": plot_json(charts),
            }
        )
    if broken:
        listed = "".join(f"\n  {claim}" for claim in broken)
        raise Refusal("verdict_fails", f"Nothing was written, because the figures do not bear out:{listed}")

    findings = {"seed": samples.study.seed, "matches": samples.played, "answers": answers}
    files = {
        DOCUMENT: as_markdown(findings),
        SITE_FILES / "findings.json": json.dumps(findings, indent=1, ensure_ascii=False) + "\n",
        **{SITE_FILES / f"{name}.svg": svg for name, svg in plots.items()},
    }
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, encoding="utf-8", newline="\n")


def as_markdown(findings: Json) -> str:
    blocks = [
        "# Findings",
        _filled(
            "Answers to the questions that the two games' designers left open. Bots played all "
            f"{findings['matches']:,} matches, and people may play differently: these bots do not bluff, or "
            "learn an opponent's habits. Brackets and bars are 95% intervals, and differences are measured "
            "on the same deals. A draw counts as half a win. [The lab](lab.md) has the method."
        ),
        _filled(
            f"This page and its plots are written by `cardtable lab report --seed {findings['seed']}`. "
            f"Every plotted figure is in [findings.json](../{SITE_FILES.as_posix()}/findings.json)."
            " In a row of a plot, gold is a difference that its interval bears out."
        ),
    ]
    game_id = None
    for number, answer in enumerate(findings["answers"], 1):
        if answer["game"] != game_id:
            game_id = answer["game"]
            blocks.append(f"## {GAMES[game_id].title}")
        blocks += [
            f"### {number}. {answer['title']}",
            _filled(f"**{answer['verdict']}**"),
            *map(_filled, answer["details"]),
            f"![{answer['plot']['title']}](../{SITE_FILES.as_posix()}/{answer['id']}.svg)",
            _filled(answer["setting"]),
        ]
    return "\n\n".join(blocks) + "\n"


def _filled(paragraph: str) -> str:
    return textwrap.fill(paragraph, 110, break_on_hyphens=False)
