"""A record's words and cards in their standard spelling.

Only text is respelled, and only where it can mean one thing. The rest is left for the engine to judge.
"""

import re
import unicodedata

from engine.cards import RANKS, VALUE
from engine.catalog import GAMES

_RANK_WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_RANKS = {
    **{rank.lower(): rank for rank in RANKS},
    **dict(zip([*_RANK_WORDS, "jack", "queen", "king", "ace"], RANKS, strict=True)),
    "10": "T",
    "deuce": "2",
    "knave": "J",
}
_SUITS = {
    spelling: word[0].upper()
    for word, symbols in {"club": "♣♧", "diamond": "♦♢", "heart": "♥♡❤", "spade": "♠♤"}.items()
    for spelling in (word[0], word, word + "s", *symbols)
}
_CARDS = {
    spelling: rank + suit
    for rank_text, rank in _RANKS.items()
    for suit_text, suit in _SUITS.items()
    for spelling in (rank_text + suit_text, f"{rank_text}of{suit_text}", suit_text + rank_text)
}
# The last two are the selectors that draw a suit as text or as an emoji.
_SEPARATORS = re.compile(r"[\s_:\-\u2010-\u2015\ufe0e\ufe0f]")
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")

_LONGEST_WORD = 100
_HEADING_KEYS = ("format", "game", "options", "players", "log")
_CARD_KEYS = ("card", "cards", "deck", "decks")
_GAME_IDS = {
    _SEPARATORS.sub("", name).lower(): game.id for game in GAMES.values() for name in (game.id, game.title)
}


def respelled(record: object) -> object:
    if not isinstance(record, dict):
        return record
    record = _with_standard_keys(record)
    return record | {key: _heading_value(key, record[key]) for key in _HEADING_KEYS if key in record}


def _heading_value(key: str, value: object) -> object:
    match key, value:
        case "game", str(name):
            return _GAME_IDS.get(_squeezed(name), name)
        case "options", dict(options):
            return {_word(name): _word(setting) for name, setting in options.items()}
        case "players", list(names):
            return [_LONE_SURROGATE.sub("\ufffd", name) if isinstance(name, str) else name for name in names]
        case "log", list(entries):
            return [_entry(entry) for entry in entries]
    return value


def _entry(entry: object) -> object:
    if not isinstance(entry, dict):
        return entry
    fields = _with_standard_keys(entry)
    for key in fields.keys() & _CARD_KEYS:
        fields[key] = _cards(fields[key], depth=2)
    if "move" in fields:
        fields["move"] = _word(fields["move"])
    return fields


def _with_standard_keys(fields: dict[str, object]) -> dict[str, object]:
    """A key in its standard spelling outranks a lookalike, which is then just an unknown key."""
    standard = {key: _folded(key) for key in fields}
    return {key if standard[key] in fields else standard[key]: value for key, value in fields.items()}


def _word(value: object) -> object:
    """`End turn` as `end_turn`."""
    return _SEPARATORS.sub("_", _folded(value)) if isinstance(value, str) else value


def _squeezed(text: str) -> str:
    return _SEPARATORS.sub("", _folded(text))


def _folded(text: str) -> str:
    """Normalizing a tower of accents takes the square of its height, and no word of a record is long."""
    text = text.strip()
    return unicodedata.normalize("NFKC", text).strip().lower() if len(text) <= _LONGEST_WORD else text


def _cards(value: object, depth: int) -> object:
    if isinstance(value, list) and depth:
        return [_cards(item, depth - 1) for item in value]
    if isinstance(value, str) and value not in VALUE:
        return _CARDS.get(_squeezed(_glyph_name(value)), value)
    return value


def _glyph_name(text: str) -> str:
    """Unicode has a character for each card, named "PLAYING CARD TEN OF HEARTS" and so on."""
    return unicodedata.name(text, text).removeprefix("PLAYING CARD ") if len(text) == 1 else text
