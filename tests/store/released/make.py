"""Keeps a small database of today's format, with what it must show, for every later release to open.

Usage, once for each release that adds a migration: python -m tests.store.released.make NAME
"""

import json
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.store.released import features, people, rooms, tournaments
from tests.store.released.story import Story
from tests.support.released import STILL
from tests.support.servers import CARDTABLE, ServerThread

SCENES = (
    features.tv,
    people.linked_devices,
    people.lent_seats,
    people.gallery,
    features.daily_deals,
    features.replays,
    features.lab_run,
    features.play_tests,
    tournaments.in_mid_round,
    tournaments.unstarted,
)


def make(server, target):
    story = Story(server)
    for scene in SCENES:
        scene(story)
    plain = rooms.fill(server)
    story.restart(**STILL)
    # The copy comes first, since a device that asks for a room takes its player's place there.
    backup = [CARDTABLE, "backup", target.with_suffix(".sqlite"), "--database", server.settings["database"]]
    subprocess.run(backup, check=True)
    kept = {"plain_rooms": [rooms.kept(table, shows) for table, shows in plain], **story.kept()}
    target.with_suffix(".json").write_text(json.dumps(kept, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(ServerThread(f"sqlite:///{folder}/rooms.db")) as running,
    ):
        make(running, Path(__file__).with_name(sys.argv[1]))
