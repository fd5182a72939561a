"""A room's rules as forms send them, and in plain words."""

from collections.abc import Mapping
from typing import Any

from app.web.http.bodies import whole_number
from engine.game import AnyGame
from engine.options import Option, Preset, spelled
from engine.refusals import Malformed, Phrase, quoted


def read_options(game: AnyGame, fields: Mapping[str, Any]) -> Any:
    """A preset, overridden by any option that the form names."""
    texts = {name: spelled(value) for name, value in _preset_options(game, fields.get("preset")).items()}
    for option in game.options:
        if option.name in fields:
            texts[option.name] = _checked(option, str(fields[option.name]))
        elif "every_option" in fields and isinstance(option.default, bool):
            texts[option.name] = "false"  # a browser leaves an unticked box out
    return game.options.parse(texts)


def _checked(option: Option, text: str) -> str:
    """A refusal calls the option what the form does."""
    try:
        option.parse(text)
    except Malformed as refusal:
        label, values = Phrase(option.label), option.values
        if not isinstance(values, range):
            raise Malformed(
                refusal.code,
                "“%(option)s” cannot be %(typed)s. Pick from its list.",
                option=label,
                typed=quoted(text),
            ) from None
        sentence = Phrase("“%(option)s” must be a whole number from %(least)s to %(most)s, not %(typed)s.")
        if not text.strip():
            sentence = Phrase("“%(option)s” must be a whole number from %(least)s to %(most)s, not empty.")
        raise Malformed(
            refusal.code, sentence, option=label, least=values[0], most=values[-1], typed=quoted(text)
        ) from None
    return text


def _preset_options(game: AnyGame, preset_id: object) -> Mapping[str, Any]:
    if preset_id is None:
        return {}
    for preset in game.presets:
        if preset.id == preset_id:
            return preset.options
    known = ", ".join(preset.id for preset in game.presets)
    raise Malformed(
        "bad_preset",
        "There is no preset %(preset)s. The presets are %(known)s.",
        preset=quoted(preset_id),
        known=known,
    )


def optional_number(fields: Mapping[str, Any], name: str) -> int | None:
    return whole_number(fields, name) if fields.get(name) else None


def read_timer(fields: Mapping[str, Any]) -> int | None:
    return optional_number(fields, "move_seconds")


def read_take_backs(fields: Mapping[str, Any]) -> bool:
    """They are on unless a form with every option has left their box unticked."""
    return "take_backs" in fields or "every_option" not in fields


def preset_of(game: AnyGame, options: Any) -> Preset | None:
    return next((preset for preset in game.presets if game.options.read(preset.options) == options), None)
