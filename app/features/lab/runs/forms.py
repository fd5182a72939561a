"""The lab's forms, read as experiments. A queued run is stored as its form's fields."""

from collections.abc import Mapping
from typing import Any

from app.features.lab.catalog import LabCatalog
from app.features.lab.experiments.experiment import Experiment
from app.features.lab.experiments.questions import QuestionRun
from app.features.lab.experiments.sweeps import plan_sweep
from app.features.lab.rule_sets import preset_texts, read_rule_sets, rule_set_fields
from app.features.lab.studies import FEWEST_GAMES
from app.features.lab.trials.comparison import plan_comparison
from app.features.lab.trials.trial import trial_of
from app.numbers import LARGEST_TYPED, as_whole_number
from engine.refusals import Malformed, quoted

_TABLE = ("game", "bots", "players", "style")


def is_comparison(form: Mapping[str, str]) -> bool:
    return "compare" in form


def fields_read(form: Mapping[str, str]) -> dict[str, str]:
    """Only what `read_experiment` checks, so that nothing else is stored."""

    def kept(*names: str) -> dict[str, str]:
        return {name: form[name].strip() for name in (*names, "games", "seed") if name in form}

    if "question" in form:
        return kept("question")
    if is_comparison(form):
        return {"compare": "true"} | kept(*_TABLE) | rule_set_fields(form)
    return kept(*_TABLE, "vary", "preset")


def read_experiment(catalog: LabCatalog, form: Mapping[str, str]) -> Experiment:
    """Raises `Malformed`."""
    games, seed = _number(form, "games", FEWEST_GAMES), _number(form, "seed", 0)
    if "question" in form:
        if form["question"] not in catalog.questions:
            known = ", ".join(catalog.questions)
            message = f"There is no question {quoted(form['question'])}. The questions are {known}."
            raise Malformed("bad_question", message)
        return QuestionRun(catalog.questions[form["question"]], games, seed)
    lab_game, style = catalog.find_game(form.get("game", "")), form.get("style")
    players = _number(form, "players", 0) if "players" in form else None
    table: dict[str, Any] = {
        "games": games,
        "seed": seed,
        "level": form.get("bots", "normal"),
        "players": players,
    }
    if is_comparison(form):
        return plan_comparison(lab_game, read_rule_sets(lab_game.rules, form), style=style, **table)
    vary, held = form.get("vary", ""), preset_texts(lab_game.rules, form.get("preset"))
    held.pop(vary, None)
    return trial_of(plan_sweep(lab_game, vary, held=held, **table), style)


def _number(form: Mapping[str, str], name: str, least: int) -> int:
    text = form.get(name, "").strip()
    number = as_whole_number(text)
    if number is None or number < least:
        called = "The number of matches" if name == "games" else f"The {name}"
        message = f"{called} must be a whole number from {least} to {LARGEST_TYPED:,}, not {quoted(text)}."
        raise Malformed("bad_number", message)
    return number
