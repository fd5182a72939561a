"""Names and chat as people type them."""

import unicodedata
from functools import lru_cache
from itertools import chain
from operator import eq

import regex

from engine.refusals import Malformed, Phrase

LONGEST_NAME = 20
# An emoji of a family takes up to this many code points. More is a tower of accents.
_LONGEST_CHARACTER = 11

_UNSTORABLE = regex.compile(r"[\p{Cc}\p{Cs}]")
LONGEST_TITLE = 60
_REORDERING = regex.compile(r"\p{Bidi_Control}")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Z}\N{BRAILLE PATTERN BLANK}]")
# In each language that is shipped.
WORDS_FOR_THE_READER = ("You", "Tú", "你")
_MARKS = "()[].,:;!?'\"*_-"
_LOOKS_LIKE = str.maketrans("I1|0", "lllO")
_DRAWN = regex.compile(r"[^\p{M}]")


def _tidied(typed: object, what: str, longest: int, too_long: Phrase) -> str:
    code, too_long_code = f"bad_{what}", f"{what}_too_long"
    if not isinstance(typed, str):
        raise Malformed(code, "A name or a message must be text.")
    text = " ".join(_REORDERING.sub("", typed).split())
    if _UNSTORABLE.search(text):
        raise Malformed(code, "A name or a message cannot hold control characters.")
    if not _DRAWN.search(_INVISIBLE.sub("", text)):
        raise Malformed(code, "Type something that the others can see.")
    # Counting a long row of flags takes the square of its length, so no more is counted than could pass.
    characters = regex.findall(r"\X", text[: longest * _LONGEST_CHARACTER + 1])
    if len(characters) > longest:
        raise Malformed(too_long_code, too_long, most=longest)
    if max(map(len, characters)) > _LONGEST_CHARACTER:
        raise Malformed(code, "That has too many accents on one letter.")
    return text


def read_name(typed: object) -> str:
    name = _tidied(typed, "name", LONGEST_NAME, Phrase("A name can be at most %(most)s characters long."))
    if means_the_reader(name):
        raise Malformed(
            "bad_name",
            "Others would think that “%(name)s” means them. Pick another name, or add to it.",
            name=name,
        )
    return name


def means_the_reader(name: str) -> bool:
    # Plain letters look like none of the other words, and so need not load the tables of confusables.
    words = (word for word in WORDS_FOR_THE_READER if word.isascii() or not name.isascii())
    return any(same_name(name.strip(_MARKS), word) for word in words)


def read_message(typed: object, longest: int) -> str:
    return _tidied(typed, "message", longest, Phrase("A message can be at most %(most)s characters long."))


def read_title(typed: object) -> str:
    return _tidied(typed, "title", LONGEST_TITLE, Phrase("A title can be at most %(most)s characters long."))


def same_name(one: str, other: str) -> bool:
    """Whether a reader could take one for the other."""
    return any(map(eq, _likenesses(one), _likenesses(other)))


@lru_cache(maxsize=4096)
def _likenesses(name: str) -> tuple[str, ...]:
    """In any case; in any case and script; and stroke for stroke. As one, they would make Ian Lan."""
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFKC", name))
    shapes = "".join(map(_shape, unicodedata.normalize("NFD", visible)))
    return visible.casefold(), shapes.casefold(), shapes.translate(_LOOKS_LIKE)


def _shape(character: str) -> str:
    """One for all the characters that Unicode lists as confusable with it."""
    if character.isascii() or unicodedata.combining(character):
        return character
    near = _homoglyphs(character)
    return min([each for each in near if each.isascii()] or chain([character], near, *map(_homoglyphs, near)))


def _homoglyphs(character: str) -> list[str]:
    from confusable_homoglyphs import confusables  # its tables are large, and plain letters need none

    found = confusables.is_confusable(character, greedy=True) or ()
    return [each["c"] for entry in found for each in entry["homoglyphs"] if len(each["c"]) == 1]


def isolated(name: str) -> str:
    """A name that can stand in a sentence: a right-to-left one would reorder the words around it."""
    if name.isascii() or not any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in name):
        return name
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


@lru_cache(maxsize=4096)
def initial(name: str) -> str:
    """The first character that shows, whole even if it is an emoji of several code points."""
    shown = (character for character in regex.findall(r"\X", name) if not _INVISIBLE.match(character))
    return str(next(shown, "?")).upper()
