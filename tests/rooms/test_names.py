import pytest

from app.rooms.names import initial, isolated, read_name, same_name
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
