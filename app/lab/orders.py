"""An order: the fields of the lab's form, which are also how a queued run is stored."""

from collections.abc import Mapping

from app.lab.experiments import Experiment, Inquiry
from app.lab.questions import QUESTIONS
from app.lab.studies import FEWEST_GAMES
from app.lab.sweeps import plan_sweep
from engine.catalog import find_game
from engine.refusals import Malformed, quoted

LARGEST_NUMBER = 999_999_999


def fields_read(form: Mapping[str, str]) -> dict[str, str]:
    """Only what `read_order` has checked, so that nothing else is stored."""
    own = ("question",) if "question" in form else ("game", "vary", "preset", "bots", "players")
    return {name: form[name].strip() for name in (*own, "games", "seed") if name in form}


def read_order(form: Mapping[str, str]) -> Experiment:
    """Raises `Malformed`."""
    games, seed = _number(form, "games", FEWEST_GAMES), _number(form, "seed", 0)
    if "question" in form:
        if form["question"] not in QUESTIONS:
            known = ", ".join(QUESTIONS)
            message = f"There is no question {quoted(form['question'])}. The questions are {known}."
            raise Malformed("bad_question", message)
        return Inquiry(QUESTIONS[form["question"]], games, seed)
    game, vary = find_game(form.get("game", "")), form.get("vary", "")
    preset = next((preset for preset in game.presets if preset.id == form.get("preset")), None)
    if "preset" in form and preset is None:
        known = ", ".join(preset.id for preset in game.presets)
        raise Malformed(
            "bad_preset", f"There is no preset {quoted(form['preset'])}. The presets are {known}."
        )
    return plan_sweep(
        game.id,
        vary,
        games=games,
        seed=seed,
        level=form.get("bots", "normal"),
        players=_number(form, "players", 0) if "players" in form else None,
        held={name: str(value) for name, value in preset.options.items() if name != vary} if preset else {},
    )


def _number(form: Mapping[str, str], name: str, least: int) -> int:
    text = form.get(name, "").strip()
    if not (
        text.isascii() and text.isdigit() and len(text) <= len(str(LARGEST_NUMBER)) and int(text) >= least
    ):
        message = f"{name} must be a whole number from {least} to {LARGEST_NUMBER:,}, not {quoted(text)}."
        raise Malformed("bad_number", message)
    return int(text)
