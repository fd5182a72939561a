"""Nonsense at every route and both sockets: never a 500, never a hang, and a refusal changes nothing."""

import json
import re
from random import Random
from urllib.parse import quote, urlencode

import pytest

from app.web.room.commands import COMMANDS
from tests.support.tables import Table, bearer, hear

ODDITIES = [
    *("null", "true", "false", "0", "1", "2", "-1", "1.0", "1e999", "NaN", str(2**63), "9" * 400, "9" * 5000),
    *(
        '""',
        '" "',
        '"0"',
        '"\\u0000"',
        '"\\ud800"',
        '"a\\udfffb"',
        '"\\u00b2"',
        '"<b>"',
        '"%"',
        '"' + "x" * 999 + '"',
    ),
    *("[]", "{}", "[0]", "[[0]]", "[0,0]", "[true]", '["7H"]', '{"\\ud800":1}', "[" * 900 + "]" * 900),
    *(
        '"ask"',
        '"lay"',
        '"attack"',
        '"arrange"',
        '"deal"',
        '"parachute"',
        '"battle-lines"',
        '"easy"',
        '"Zoe"',
    ),
]
RAW = [b"", b"\xff\xfe\x00", b"{", b"[1]", b"a=%ff&game=%00", b"--x\r\n", b"\x00" * 99]
FIELDS = [
    *(
        "game",
        "options",
        "deals",
        "name",
        "level",
        "seq",
        "match",
        "move",
        "seat",
        "member",
        "text",
        "preset",
    ),
    *("code", "bots", "rounds", "move_seconds", "every_option", "with", "at", "on", "up", "card", "cards"),
    *("sent", "since", "record", "listed", "vary", "games"),
]
GAMES = [("parachute", {}), ("battle-lines", {"line": "free", "spies": True})]


def spoiled(sound, rng):
    """JSON text of something sound with an oddity or two in it, at any depth."""
    if isinstance(sound, dict) and rng.random() < 0.9:
        texts = {name: json.dumps(value) for name, value in sound.items() if rng.random() < 0.95}
        for name in rng.sample(list(sound), min(1, len(sound))) + rng.sample(FIELDS, rng.randrange(2)):
            texts[name] = spoiled(sound.get(name), rng)
        return "{" + ",".join(f'"{name}":{text}' for name, text in texts.items()) + "}"
    return rng.choice(ODDITIES)


def odd_word(rng):
    return rng.choice([*ODDITIES, "\x00", "..", "é"]).strip('"')[:5000] or "-"


def sound_move(table, rng):
    state = table.state()
    legal = table.mover()[1]["legal"] if state["awaited"] else [{"seat": 0, "move": "ask"}]
    return {"seq": state["seq"], "move": rng.choice(legal)}


def every_route(app):
    """Method and path, from the routers themselves, so that a new route is fuzzed without being listed."""
    pending = list(app.routes)
    while pending:
        route = pending.pop()
        pending += getattr(getattr(route, "original_router", None), "routes", [])
        yield from (
            (method, route.path) for method in getattr(route, "methods", None) or () if method != "HEAD"
        )


def version_of(table):
    return next(live for live in table.server.site.rooms if live.id == table.id).state.room.version


@pytest.mark.parametrize(("game", "options"), GAMES)
@pytest.mark.parametrize("rounds", [10, pytest.param(300, marks=pytest.mark.soak)])
def test_every_route(start_server, caplog, game, options, rounds):
    server, rng = start_server(bot_pace=999), Random(game)
    routes = sorted(every_route(server.app))
    assert {("POST", "/api/rooms/{room_id}/moves"), ("GET", "/r/{room_id}")} <= set(routes)
    finished = Table(server, game, options=options)
    finished.post("/abandon", finished.host)
    match_id = next(iter(server.site.rooms)).state.room.matches[0].id
    for number in range(rounds):
        table = Table(server, game, options=options, start=number % 3 > 0)
        sound = {"game": game, "options": options, "name": "Zoe", "level": "easy", **sound_move(table, rng)}
        known = {"room_id": table.id, "match_id": match_id, "game_id": game, "seat": "1"}
        for method, template in routes:
            words = {name: word for name, word in known.items() if rng.random() < 0.85}
            path = re.sub(
                r"{(\w+).*?}", lambda at, words=words: words.get(at[1]) or quote(odd_word(rng), ""), template
            )
            form = urlencode({"game": game, **{rng.choice(FIELDS): odd_word(rng) for _ in range(3)}})
            body = rng.choice([spoiled(sound, rng).encode()] * 4 + [form.encode()] * 2 + [rng.choice(RAW)])
            token, before = (
                rng.choice([*table.tokens, table.host, table.host, None, "junk"]),
                version_of(table),
            )
            answer = server.http.request(
                method,
                f"{path}?{form}" if rng.random() < 0.5 else path,
                content=iter([body]) if rng.random() < 0.3 else body,  # an iterator goes without a length
                headers=bearer(token),
            )
            assert answer.status_code < 500, (method, path, body, caplog.text)
            assert answer.status_code < 400 or version_of(table) == before
    assert "ERROR" not in caplog.text


@pytest.mark.parametrize(("game", "options"), GAMES)
@pytest.mark.parametrize("page", [False, True], ids=["api", "page"])
@pytest.mark.parametrize("rounds", [6, pytest.param(200, marks=pytest.mark.soak)])
def test_both_sockets(start_server, caplog, game, options, page, rounds):
    server, rng = start_server(bot_pace=999), Random(game)
    deeds = [deed for deed in COMMANDS if deed != "delete"]
    for number in range(rounds):
        table = Table(server, game, options=options, start=number % 3 > 0)
        sent = sound_move(table, rng)
        with table.socket(
            rng.choice([table.tokens[sent["move"]["seat"]]] * 2 + [table.host, None]), page
        ) as socket:
            for _ in range(60):
                press = {
                    "do": rng.choice(deeds),
                    "seat": 1,
                    "member": 2,
                    "name": "Zoe",
                    "text": "Hi",
                    "level": "easy",
                }
                sound = rng.choice([sent, {**sent, **sent["move"]}, press] if page else [sent])
                before = version_of(table)
                socket.send(rng.choice(RAW) if rng.random() < 0.05 else spoiled(sound, rng))
                socket.send('"the end"')
                heard = [socket.recv(10)]
                while "the end" not in heard[-1]:
                    heard.append(socket.recv(10))
                refused = any(re.search(r'^{"error"|data-error', text) for text in heard[:-1])
                assert not refused or version_of(table) == before
            table.post("/abandon", table.host)
            socket.send("{")
            hear(socket, "bad_json")
    assert "ERROR" not in caplog.text, caplog.text
