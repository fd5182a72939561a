"""Every shipped catalogue has every message, with the places and tags of the English."""

import ast
import re
from functools import cache

import pytest

from app.paths import CATALOGUES, STATIC, TEMPLATES
from app.web.language.catalogues import load_languages
from engine.refusals import Malformed
from scripts.catalogues import REFUSALS, english, read, translated_sources

SHIPPED = sorted(CATALOGUES.glob("*.po"))
each_catalogue = pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
source = cache(english)


def keys(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


def translations(path):
    """Each translated form, with the English that it must answer to."""
    for message in read(path):
        if message.pluralizable:
            yield from ((message.id[1], form, True) for form in message.string)
        elif message.id:
            yield message.id, message.string, False


def marks(text):
    return set(re.findall(r"%\(\w+\)s|%%|%|<[^>]*>", text))


@each_catalogue
def test_no_message_is_missing_or_left_over(path):
    """`make catalogues` brings the files up to date."""
    catalogue = read(path)
    assert keys(catalogue) == keys(source())
    assert [wanted for wanted, text, _ in translations(path) if not text] == []
    assert [message.id for message in catalogue if message.fuzzy] == []
    assert {len(message.string) for message in catalogue if message.pluralizable} == {catalogue.num_plurals}


@each_catalogue
def test_places_and_tags_are_those_of_the_english(path):
    """A plural form may spell its count out."""
    differing = [
        (wanted, text)
        for wanted, text, is_plural in translations(path)
        if (marks(wanted) ^ marks(text)) - ({"%(num)s"} if is_plural else set())
    ]
    assert differing == []


@each_catalogue
def test_no_translation_could_end_an_attribute(path):
    """Templates trust their messages, and put them between straight quotes."""
    assert [
        text for _, text, _ in translations(path) if re.search("[\"'&]", re.sub("<[^>]*>", "", text))
    ] == []


@each_catalogue
def test_no_translation_has_a_brace(path):
    """Some regions are rendered once, with their messages, and then filled in as `Blanks`."""
    assert [text for _, text, _ in translations(path) if re.search("[{}]", text)] == []


def test_no_sentence_for_a_player_is_put_together_before_it_is_translated():
    built = [
        f"{path.name}:{call.lineno}"
        for path in translated_sources()
        if path.suffix == ".py"
        for call in ast.walk(ast.parse(path.read_text()))
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", "") in ("_", "Phrase", "counted", *REFUSALS)
        if any(isinstance(each, ast.JoinedStr) for each in call.args)
    ]
    assert built == []


def test_scripts_are_given_exactly_the_words_that_they_use():
    given = set(
        re.findall(r'^  "(\w+)":', (TEMPLATES / "shared/script_words.html").read_text(), re.MULTILINE)
    )
    scripts = "".join(path.read_text() for path in STATIC.rglob("*.js") if "vendor" not in path.parts)
    by_the_servers_call = {"turn", "request"}
    assert set(re.findall(r"\bwords\.(?!js\b)(\w+)", scripts)) | by_the_servers_call == given


@pytest.mark.parametrize(("name", "text"), [("fr.po", 'msgid "a"\nnonsense'), ("klingon.po", "")])
def test_a_catalogue_that_cannot_be_used_is_named(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(Malformed, match=name):
        load_languages(tmp_path)
