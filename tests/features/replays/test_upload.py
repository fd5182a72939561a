import html
import json
import re

import pytest

from tests.support.records import last_position, played, record, send, step, upload

MATCH = record(played("battle-lines"))


def error_in(answer):
    return html.unescape(re.search(r'id="upload-error"[^>]*>(.*?)</p>', answer.text)[1])


@pytest.mark.parametrize(
    ("content", "as_file"),
    [
        (json.dumps(MATCH), False),
        (json.dumps(MATCH, indent=2).replace("\n", "\r\n").encode("utf-16"), True),
        ("\n\n" + json.dumps(MATCH).lower().replace("ann", "Ann").replace("ben", "Ben"), False),
        ({**MATCH, "note": "kept by nobody"}, True),
    ],
    ids=["pasted", "saved on Windows", "typed in lower case", "with another key"],
)
def test_a_record_has_one_link_however_it_was_saved(server, content, as_file):
    assert send(server, content, as_file).headers["location"] == upload(server, MATCH)


def test_an_accent_is_the_same_whether_or_not_it_was_saved_apart_from_its_letter(server):
    joined, apart = ({**MATCH, "players": [name, "Ben"]} for name in ("Zo\u00eb", "Zoe\u0308"))
    assert upload(server, joined) == upload(server, apart)


def test_a_download_is_the_record_that_was_uploaded(server):
    assert server.http.get(upload(server, MATCH) + "/record").json() == {**MATCH, "ending": "played"}


def test_an_unfinished_record_says_where_it_stops_and_claims_no_ending(server):
    unfinished = {**MATCH, "log": MATCH["log"][:4]}
    path = upload(server, unfinished)
    assert last_position(server, path) == 3
    assert "The record stops here" in step(server, path, at=3)
    assert server.http.get(f"{path}/record").json() == unfinished


@pytest.mark.parametrize(
    ("game", "options"), [("parachute", {"rounds": 2}), ("battle-lines", {"recycle": "all_cards"})]
)
def test_a_record_may_stop_where_a_deal_or_a_shuffle_is_due(server, game, options):
    written = record(played(game, **options))
    due = next(seq for seq, entry in enumerate(written["log"]) if seq and "seat" not in entry)
    path = upload(server, {**written, "log": written["log"][:due]})
    for eyes in ("all", "0", "spectator"):
        assert "The record stops here" in step(server, path, due - 1, eyes, ask="")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('\n{"format": 1,\n"game": </textarea><b>', "Your text, line 3, column 9: This is not JSON"),
        (json.dumps({**MATCH, "log": MATCH["log"][:1] * 2}), "Your text, line 1, log entry 1:"),
        (json.dumps({**MATCH, "game": "snap"}), 'There is no game "snap"'),
        (json.dumps({**MATCH, "log": []}), "nothing to watch"),
        ("  ", "It is empty"),
    ],
    ids=["not JSON", "illegal", "no such game", "no deal", "blank"],
)
def test_a_broken_record_gets_its_place_and_cause_and_the_text_is_kept(server, text, words):
    answer = send(server, text, as_file=False)
    assert answer.status_code == 422
    assert words in error_in(answer)
    assert html.unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", answer.text, re.S)[1]) == text


def test_of_several_records_the_first_is_shown_and_the_page_says_so(server):
    path = upload(server, json.dumps(MATCH) + "\n" + json.dumps(record(played("battle-lines", seed=2))))
    alone = upload(server, MATCH)
    assert path.partition("?")[0] == alone
    assert "Only the first is shown" in server.http.get(path).text
    assert "Only the first is shown" not in server.http.get(alone).text


@pytest.mark.parametrize(("encoding", "is_said"), [("cp1252", True), ("utf-8", False), ("utf-16", False)])
def test_a_file_that_was_not_unicode_says_how_it_was_read(server, encoding, is_said):
    text = json.dumps({**MATCH, "players": ["Zoë", "Ben"]}, ensure_ascii=False)
    page = server.http.get(upload(server, text.encode(encoding))).text
    assert "Zoë" in page
    assert ("read as Windows-1252" in page) == is_said


def test_a_stray_byte_does_not_garble_a_name_silently(server):
    written = json.dumps({**MATCH, "players": ["Zoë", "Ren?"]}, ensure_ascii=False).encode()
    assert "read as Windows-1252" in server.http.get(upload(server, written.replace(b"?", b"\xe9"))).text


def test_names_are_tidied_and_stay_text(server):
    names = [
        '<img src="x">',
        "",
        "nul\0",
        "\ud800",
        "x" * 50_000,
        " Ann\n\u202eLee ",
        "ann lee",
        "e" + "\u0301" * 99,
    ]
    path = upload(server, {**record(played("parachute", 8, rounds=1)), "players": names})
    tidy = [
        '<img src="x">',
        "Player 2",
        "Player 3",
        "\ufffd",
        "x" * 19 + "…",
        "Ann Lee",
        "ann lee 7",
        "Player 8",
    ]
    assert server.http.get(f"{path}/record").json()["players"] == tidy
    for page in ("?ask", f"?at={last_position(server, path)}", "/again"):
        text = server.http.get(path + page).text
        assert "&lt;img" in text
        assert "<img" not in text


@pytest.mark.parametrize(
    "content_type", ["application/json", "multipart/form-data", "multipart/form-data; boundary=x", ""]
)
def test_a_body_that_is_no_form_is_refused_in_words(server, content_type):
    answer = server.http.post("/replays", content=json.dumps(MATCH), headers={"Content-Type": content_type})
    assert (answer.status_code, error_in(answer).startswith("No record arrived")) == (422, True)


def test_uploads_are_limited_in_size_in_length_and_in_number(start_server):
    server = start_server(max_record_bytes=5000, max_match_entries=5, rate_limits=True, rooms_per_hour=2)
    form = {"Content-Type": "multipart/form-data; boundary=x"}
    without_a_length = server.http.post("/replays", content=iter([b" " * 3000] * 2), headers=form)
    for answer in (send(server, " " * 5001), without_a_length):
        assert (answer.status_code, "5,000 bytes" in error_in(answer)) == (413, True)
    too_long = send(server, MATCH)
    assert (too_long.status_code, "the limit is 5." in error_in(too_long)) == (413, True)
    short = {**MATCH, "log": MATCH["log"][:5]}
    upload(server, short)
    too_many = send(server, short, as_file=False)
    assert (too_many.status_code, "retry-after" in too_many.headers) == (429, True)
    assert json.dumps(short) in html.unescape(too_many.text)
