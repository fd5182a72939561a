"""From a file's bytes to its text."""

import json
from typing import NamedTuple

from charset_normalizer import from_bytes

# Unicode in all its forms, and what older Windows programs save.
_LEGACY = "cp1252"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", _LEGACY]


class Decoded(NamedTuple):
    text: str
    is_unicode: bool


def decode(data: bytes) -> Decoded:
    best = from_bytes(data, cp_isolation=_ENCODINGS).best()
    # A file that is cut short or damaged fits no encoding, but the records before the damage still count.
    encoding = best.encoding if best else json.detect_encoding(data)
    return Decoded(data.decode(encoding, errors="replace"), encoding != _LEGACY)
