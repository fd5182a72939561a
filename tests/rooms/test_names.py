from itertools import combinations

import pytest

from app.rooms.keys import room_id_in
from app.rooms.names import initial, isolated, read_name, same_name
from app.web.language.catalogues import load_languages
from engine.refusals import Malformed

FAMILY = "👨‍👩‍👧‍👦"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *(
            (blank, "others can see")
            for blank in ("", "  \t", "\u200b\u2060", "\u3164", "\u2800", "\u0301", "\u202e")
        ),
        ("x" * 500, "at most 20"),
        ("x" * 21, "at most 20"),
        ("A\x00", "control characters"),
        ("A\ud800", "control characters"),
        ("Z" + "\u0301" * 40, "too many accents"),
        (7, "must be text"),
    ],
)
def test_a_name_that_cannot_be_shown_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Malformed, match=cause):
        read_name(typed)


@pytest.mark.parametrize("name", ["<b>x</b>", "=1+1", "שרה", "🦊", FAMILY * 20, "W" * 20, "O'Neil & Co"])
def test_any_other_name_is_kept_as_typed(name):
    assert read_name(f" {name} ") == name


@pytest.mark.parametrize("other", ["ann", "ANN", "A\u200bnn", "\uff21nn", "A n n"])
def test_names_that_look_alike_are_the_same(other):
    assert same_name("Ann", other)
    assert not same_name("Anna", other)


def test_a_right_to_left_name_cannot_reorder_the_sentence_around_it():
    assert isolated("Zoë") == "Zoë"
    assert isolated("שרה") == "\u2068שרה\u2069"
    assert read_name("Ann\u202e") == "Ann"


def test_an_initial_is_one_whole_character():
    assert [initial(name) for name in ("ann", isolated("שרה"), FAMILY + "s")] == ["A", "ש", FAMILY]


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ann", "\u0410nn"), ("Ann", "\u0391NN"), ("Bill", "BiII"), ("Zoë", "Z\u043e\u0451"), ("力", "\u30ab")],
)
def test_letters_of_the_same_shape_make_the_same_name(one, other):
    assert same_name(one, other)
    assert same_name(other, one)


def test_honest_names_in_any_script_are_allowed_and_told_apart():
    names = ["Ian", "Lan", "Ana", "Aña", "Анна", "Аня", "Юлия", "Άννα", "Νίκος", "王伟", "王维", "你好"]
    names += ["ゆう", "민준", "민지", "سارة", "שרה", "Tu", "Tùng", "Young", "Yu"]
    assert [read_name(name) for name in names] == names
    assert [pair for pair in combinations(names, 2) if same_name(*pair)] == []


def test_nobody_is_called_what_the_table_calls_its_reader():
    words = [language.translations.gettext("You") for language in load_languages().values()]
    for name in (*words, "YOU", "(you)", "Y\u043eu", "tu\u0301"):
        with pytest.raises(Malformed, match="means them"):
            read_name(name)


def test_a_code_may_be_typed_in_full_width_letters():
    assert room_id_in("".join(chr(ord(each) + 0xFEE0) for each in "ABC-def-234")) == "abcdef234"
