"""Two sets of rules, as the `two_rule_sets` macro of `templates/features/lab/rule_sets.html` sends them."""

from collections.abc import Mapping
from typing import Any

from engine.game import AnyGame
from engine.options import spelled
from engine.refusals import Malformed, quoted

SIDES = ("first", "second")


def read_rule_sets(game: AnyGame, form: Mapping[str, str]) -> tuple[Any, Any]:
    """Each side's options: `first.preset`, changed by any `first.OPTION` filled in. Raises `Malformed`."""
    fields = rule_set_fields(form)
    first, second = (_read_side(game, side, fields) for side in SIDES)
    return first, second


def rule_set_fields(form: Mapping[str, str]) -> dict[str, str]:
    """The fields that `read_rule_sets` reads and checks."""
    prefixes = tuple(f"{side}." for side in SIDES)
    return {name: text.strip() for name, text in form.items() if name.startswith(prefixes) and text.strip()}


def _read_side(game: AnyGame, side: str, fields: Mapping[str, str]) -> Any:
    own = {name.partition(".")[2]: text for name, text in fields.items() if name.startswith(side)}
    try:
        preset = preset_texts(game, own.pop("preset", None))
        return game.options.parse(preset | own)
    except Malformed as refusal:
        raise Malformed(refusal.code, f"In the {side} rules: {refusal.message}") from None


def preset_texts(game: AnyGame, preset_id: str | None) -> dict[str, str]:
    """A preset's options as a form would spell them. Raises `Malformed`."""
    if preset_id is None:
        return {}
    for preset in game.presets:
        if preset.id == preset_id:
            return {name: spelled(value) for name, value in preset.options.items()}
    known = ", ".join(preset.id for preset in game.presets)
    raise Malformed("bad_preset", f"There is no preset {quoted(preset_id)}. The presets are {known}.")


def rules_name(game: AnyGame, options: Any) -> str | None:
    """A preset's label, or else the one change from the defaults. Other rules have no short name."""
    for preset in game.presets:
        if game.options.read(preset.options) == options:
            return preset.label
    changes = [game.options[name].describe(value) for name, value in game.options.changed(options).items()]
    return changes[0] if len(changes) == 1 else None
