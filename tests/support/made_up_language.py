"""A language in which every message is 40% longer and has no plain Latin letter, so English stands out."""

import math
import re
from html.parser import HTMLParser

from babel.messages import Catalog

from scripts.catalogues import english, write

# Babel's own words for this one, in lists and durations, are not in Latin letters either.
TAG = "ru"
NAMES = ("Аня", "Борис", "Вика", "Глеб", "Даша", "Иван", "Женя", "Илья")

_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçđéƒĝĥíĵķĺḿñóṕʠŕšţúṽŵẋýžÁƁÇĐÉƑĜĤÍĴĶĹḾÑÓṔǪŔŠŢÚṼŴẊÝŽ",
)
_NOT_WORDS = re.compile(r"(%\(\w+\)s|%%|<[^>]+>|&\w+;)")
_SPOKEN = ("alt", "aria-description", "aria-label", "aria-valuetext", "placeholder", "title", "hx-confirm")
_VOID = ("br", "hr", "img", "input", "link", "meta")


def lengthened(message):
    """Its words grow one by one, as a real language's would, so a long word has to find room too."""
    parts, letters, added = _NOT_WORDS.split(message), 0, 0

    def grown(word):
        nonlocal letters, added
        letters += len(word[0]) + 1
        more = math.floor(0.4 * letters) - added
        added += more
        return (word[0] + "e" * more).translate(_ACCENTED)

    parts[::2] = [re.sub("[A-Za-z]+", grown, part) for part in parts[::2]]
    return "".join(parts)


def write_catalogue(folder):
    catalogue = Catalog(TAG, fuzzy=False)
    for message in english():
        if message.pluralizable:
            forms = (lengthened(message.id[1]),) * catalogue.num_plurals
            catalogue.add(message.id, forms, context=message.context)
        elif message.id:
            catalogue.add(message.id, lengthened(message.id), context=message.context)
    write(folder / f"{TAG}.po", catalogue)


class _Texts(HTMLParser):
    """All that is read or spoken, but for what is marked as in another language or as not to translate."""

    def __init__(self, html):
        super().__init__()
        self.found, self._exempt = [], [False]
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        marks = dict(attributes)
        exempt = marks.get("lang", TAG) != TAG or marks.get("translate") == "no"
        exempt = exempt or self._exempt[-1] or tag in ("script", "style", "kbd", "code")
        if not exempt:
            self.found += [marks[name] or "" for name in _SPOKEN if name in marks]
            if re.search("description|title|alt", marks.get("property") or marks.get("name") or ""):
                self.found.append(marks.get("content") or "")
        if tag not in _VOID:
            self._exempt.append(exempt)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self._exempt.pop()

    def handle_data(self, text):
        if not self._exempt[-1]:
            self.found.append(text)


def english_in(html):
    """The texts that have an English word. Cards have single letters, and some names are in no language."""
    texts = (
        re.sub(r"Cardtable|ABC-DEF-GHJ|^{.*}$|http://\S+|\b\w{3}-\w{3}-\w{3}\b", "", text).strip()
        for text in _Texts(html).found
    )
    return {text for text in texts if re.search("[A-Za-z]{2}", text)}
