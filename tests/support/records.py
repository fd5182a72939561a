"""Matches to replay, and ways to get them onto a server."""

import json
import re
from functools import cache

from engine.bots import bot_for
from engine.catalog import GAMES
from engine.selfplay import play_match
from tests.support.matches import record_json
from tests.support.tables import NAMES

EVERY_VARIANT = {"line": "free", "spies": True, "flanking": True, "ace_in_the_hole": True}


@cache
def played(game_id, players=None, level="easy", seed=1, **options):
    game = GAMES[game_id]
    bots = [bot_for(game_id, level)] * (players or game.players[0])
    return play_match(game, game.options.read(options), bots, seed)


def record(match):
    return record_json(match, NAMES[: match.players])


def send(server, content, as_file=True):
    content = json.dumps(content) if isinstance(content, dict) else content
    return server.http.post("/replays", files={"record": ("match.json" if as_file else None, content)})


def upload(server, content):
    """The path of the record's replay."""
    answer = send(server, content)
    assert answer.status_code == 303, answer.text
    return answer.headers["location"]


def step(server, path, at, eyes="all", **query):
    """A position, as htmx asks for it."""
    answer = server.http.get(path, params={"at": at, "as": eyes, **query}, headers={"HX-Request": "true"})
    assert answer.status_code == 200, answer.text
    return answer.text


def last_position(server, path):
    return int(re.search(r"Position 0 of (\d+)", server.http.get(path).text)[1])
