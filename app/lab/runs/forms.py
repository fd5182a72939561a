"""The lab's form, read as an experiment. A queued run is stored as the form's fields."""

from collections.abc import Mapping

from app.lab.catalog import LabCatalog
from app.lab.experiments.experiment import Experiment
from app.lab.experiments.questions import QuestionRun
from app.lab.experiments.sweeps import plan_sweep
from app.lab.studies import FEWEST_GAMES
from app.numbers import LARGEST_TYPED, as_whole_number
from engine.refusals import Malformed, quoted


def fields_read(form: Mapping[str, str]) -> dict[str, str]:
    """Only what `read_experiment` has checked, so that nothing else is stored."""
    own = ("question",) if "question" in form else ("game", "vary", "preset", "bots", "players")
    return {name: form[name].strip() for name in (*own, "games", "seed") if name in form}


def read_experiment(catalog: LabCatalog, form: Mapping[str, str]) -> Experiment:
    """Raises `Malformed`."""
    games, seed = _number(form, "games", FEWEST_GAMES), _number(form, "seed", 0)
    if "question" in form:
        if form["question"] not in catalog.questions:
            known = ", ".join(catalog.questions)
            message = f"There is no question {quoted(form['question'])}. The questions are {known}."
            raise Malformed("bad_question", message)
        return QuestionRun(catalog.questions[form["question"]], games, seed)
    lab_game, vary = catalog.find_game(form.get("game", "")), form.get("vary", "")
    game = lab_game.rules
    preset = next((preset for preset in game.presets if preset.id == form.get("preset")), None)
    if "preset" in form and preset is None:
        known = ", ".join(preset.id for preset in game.presets)
        raise Malformed(
            "bad_preset", f"There is no preset {quoted(form['preset'])}. The presets are {known}."
        )
    return plan_sweep(
        lab_game,
        vary,
        games=games,
        seed=seed,
        level=form.get("bots", "normal"),
        players=_number(form, "players", 0) if "players" in form else None,
        held={name: str(value) for name, value in preset.options.items() if name != vary} if preset else {},
    )


def _number(form: Mapping[str, str], name: str, least: int) -> int:
    text = form.get(name, "").strip()
    number = as_whole_number(text)
    if number is None or number < least:
        message = f"{name} must be a whole number from {least} to {LARGEST_TYPED:,}, not {quoted(text)}."
        raise Malformed("bad_number", message)
    return number
