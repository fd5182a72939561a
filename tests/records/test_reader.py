import json
import re
import unicodedata
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.records.reader import Illegal, NoRecord, Replayed, read_records
from engine.cards import DECK, card_name
from engine.catalog import GAMES
from engine.match import Match
from tests.support.matches import play_randomly, record_json


def played(game_id, names, **options):
    game = GAMES[game_id]
    return record_json(
        play_randomly(Match(game, game.options.read(options), len(names)), Random(1), 25), names
    )


PARACHUTE = played("parachute", ["Zoë", "Ben", "Cy"], scoring="shared", wrap=False)
BATTLE_LINES = played("battle-lines", ["Zoë", "Ben"], spies=True, line="pick_two")
LINE = json.dumps(PARACHUTE, ensure_ascii=False)
PRETTY = json.dumps(BATTLE_LINES, ensure_ascii=False, indent=2)
SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}

either_game = pytest.mark.parametrize("record", [PARACHUTE, BATTLE_LINES], ids=lambda record: record["game"])


def read(text):
    return list(read_records(text.encode() if isinstance(text, str) else text, "f"))


def records(text):
    return [verdict.record.to_json() for verdict in read(text)]


def with_entry(entry):
    """A record whose entry 1 is this JSON text."""
    return json.dumps(PARACHUTE | {"log": [PARACHUTE["log"][0], "HERE"]}).replace('"HERE"', entry)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", " \n\n\t\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"]
)
def test_encodings_and_line_endings_change_nothing(encoding, newline):
    def saved(text):
        return f"\n{text}\n".replace("\n", newline).encode(encoding)

    assert records(saved(f"{LINE}\n{LINE}")) == [PARACHUTE, PARACHUTE]
    assert records(saved(PRETTY)) == [BATTLE_LINES]


def test_files_that_were_joined_are_all_read():
    assert records(f"{LINE}\n".encode("utf-8-sig") * 2 + LINE.encode()) == [PARACHUTE] * 3
    assert records(f"{PRETTY}\n{PRETTY}") == [BATTLE_LINES] * 2
    assert records(f"{LINE}\n{PRETTY}\n{LINE}") == [PARACHUTE, BATTLE_LINES, PARACHUTE]
    assert records(f"{LINE}{LINE}") == [PARACHUTE] * 2


@pytest.mark.parametrize("first", ["utf-8", "utf-8-sig"])
def test_joined_files_in_two_encodings_keep_their_matches(first):
    joined = records(f"{LINE}\n".encode(first) * 2 + LINE.encode("cp1252"))
    assert [record["log"] for record in joined] == [PARACHUTE["log"]] * 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_that_is_cut_in_mid_character_keeps_its_whole_records(encoding):
    cut = f"{LINE}\n{LINE.partition('ë')[0]}ë".encode(encoding)[:-1]
    assert list(map(type, read(cut))) == [Replayed, NoRecord]


def test_indentation_pasted_from_a_page_is_read():
    assert records(PRETTY.replace("  ", "\u00a0 ")) == [BATTLE_LINES]


def test_a_code_fence_copied_from_a_chat_is_passed_over():
    assert records(f"```json\n{PRETTY}\n```\n") == [BATTLE_LINES]


def test_a_trailing_comma_is_named():
    assert read('{"format": 1,}')[0].message.endswith("remove the comma before the closing bracket.")


def test_a_line_separator_in_a_name_ends_no_line():
    assert records(LINE.replace("Zoë", "Zo\u2028ë"))[0]["players"][0] == "Zo\u2028ë"


@either_game
@pytest.mark.parametrize("case", [str.upper, str.lower, str.title])
def test_letter_case_matters_only_in_names(record, case):
    names = [case(name) for name in record["players"]]
    assert records(case(json.dumps(record, ensure_ascii=False))) == [record | {"players": names}]


def test_a_game_may_go_by_its_title_and_words_may_be_spaced():
    typed = PRETTY.replace("battle-lines", "War: Battle Lines").replace("pick_two", "pick two")
    assert records(typed) == [BATTLE_LINES]
    assert records(LINE.replace("end_turn", "end-turn")) == [PARACHUTE]


@either_game
@pytest.mark.parametrize(
    "spell",
    [
        lambda card: card.replace("T", "10"),
        lambda card: card[0].replace("T", "10") + SYMBOLS[card[1]],
        lambda card: f"{card[0]}{SYMBOLS[card[1]]}\ufe0f",
        lambda card: SYMBOLS[card[1]] + card[0],
        lambda card: f" {card[0]}-{card[1].lower()} ",
        card_name,
        lambda card: card_name(card).replace("10", "ten").replace("2", "Two"),
        lambda card: {"TH": "🂺", "AS": "🂡"}.get(card, card),
    ],
)
def test_common_spellings_of_cards_are_read(record, spell):
    typed = re.sub("|".join(DECK), lambda found: spell(found[0]), json.dumps(record))
    assert records(typed) == [record]


def test_a_name_that_looks_like_a_card_is_left_alone():
    assert records(LINE.replace("Zoë", "th"))[0]["players"][0] == "th"


def test_a_standard_key_outranks_an_unknown_one_in_another_case():
    assert records(json.dumps(PARACHUTE | {"Game": "Friday night"})) == [PARACHUTE]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('{"seat": "0", "move": "ask"}', '"seat" must be a whole number, not "0".'),
        ('{"seat": false, "move": "ask"}', '"seat" must be a whole number, not false.'),
        ('{"seat": 0.0, "move": "ask"}', '"seat" must be a whole number, not 0.0.'),
        ('{"seat": 1e999, "move": "ask"}', '"seat" must be a whole number, not Infinity.'),
        ('{"seat": ' + "9" * 5000 + ', "move": "ask"}', "It is not your turn."),
        ('{"seat": 0}', 'The move has no "move".'),
        ('{"seat": 0, "move": "lay", "cards": "7H", "on": 0}', '"cards" must be a list of cards, not "7H".'),
        ('{"seat": 0, "move": "reserve", "card": "1H"}', '"1H" is not a card.'),
        ('{"seat": 0, "move": "reserve", "card": "\\ud800"}', '"\\ud800" is not a card.'),
        ('{"seat": 0, "move": "reserve", "card": ' + "[" * 500 + "]" * 500 + "}", "a list is not a card."),
        ("null", "A move must be an object, not null."),
    ],
    ids=lambda text: text[:30],
)
def test_an_entry_of_the_wrong_shape_is_illegal(entry, cause):
    [verdict] = read(with_entry(entry))
    assert verdict.entry == 1
    assert verdict.message.startswith(f"f, line 1, log entry 1: {cause}")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"format": 2}, "unknown_format"),
        ({"format": True}, "unknown_format"),
        ({"game": ["parachute"]}, "unknown_game"),
        ({"options": {"jokers": True}}, "bad_option"),
        ({"options": {"wrap": "false"}}, "bad_option"),
        ({"players": ["Ann", "Ben"]}, "bad_players"),
        ({"players": [1, 2, 3]}, "bad_players"),
        ({"log": {}}, "not_a_record"),
    ],
)
def test_a_bad_heading_is_no_record(change, code):
    assert [verdict.code for verdict in read(json.dumps(PARACHUTE | change))] == [code]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "f: It is empty."),
        ("\n[]", "f, line 2: A record is a JSON object, not a list."),
        ("[" * 100_000, "f, line 1: Its brackets are nested too deeply"),
        (LINE[:12], "f, line 1, column 13: The record breaks off here"),
        ("{“format”: 1}", "f, line 1, column 2: This is not JSON: a name in straight double quotes"),
        ("\n" + PRETTY.replace('lines",', 'lines"'), "f, line 5, column 3: This is not JSON: a comma"),
    ],
    ids=lambda text: text[:20],
)
def test_a_broken_record_gets_one_message_with_the_place_and_the_cause(text, message):
    [verdict] = read(text)
    assert verdict.message.startswith(message)


def test_each_broken_line_gets_a_verdict_and_the_rest_are_still_read():
    verdicts = read("\n".join([LINE[:100], "hello", "", LINE, "42", with_entry("{}"), LINE[:-1]]))
    assert list(map(type, verdicts)) == [NoRecord, NoRecord, Replayed, NoRecord, Illegal, NoRecord]
    assert verdicts[1].message.startswith("f, line 2, column 1:")
    assert verdicts[2].place == "f, line 4"


def test_a_broken_record_of_many_lines_does_not_hide_the_next():
    assert list(map(type, read(f"{PRETTY[:300]}\n{PRETTY}"))) == [NoRecord, Replayed]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([LINE, PRETTY]), st.integers(0, 1500), st.integers(0, 9), st.binary(max_size=6))
def test_any_damage_gets_verdicts_that_can_be_printed(text, at, lost, noise):
    data = text.encode()
    verdicts = read(data[:at] + noise + data[at + lost :])
    assert verdicts
    for verdict in verdicts:
        assert isinstance(verdict, Replayed) or verdict.message.encode().startswith(b"f, line ")


def test_no_tower_of_accents_is_normalized(monkeypatch):
    """That takes the square of its height."""
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text)
    )
    tower = "\u0301" * 20_000 + "\u0316" * 20_000
    for spoiled in ({tower: 1}, {"game": tower}, {"options": {tower: tower}}, {"log": [{"move": tower}]}):
        list(read_records(json.dumps(PARACHUTE | spoiled, ensure_ascii=False).encode(), "tower.json"))
    assert 0 < max(lengths) < 1000
