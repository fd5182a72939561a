"""What the site keeps besides rooms and people: daily deals, the TV, replays, lab runs and play-tests."""

from random import Random

from tests.support.play_tests import Study
from tests.support.players import play_beside_bots
from tests.support.records import upload
from tests.support.tables import Table, eager_move, hear
from tests.support.waiting import wait_until


def daily_deals(story):
    """Only those who have played the deal are asked about it, so the answers hold on any day."""
    server, finisher = story.server, story.browser("daily finisher")
    story.ids["day"] = day = server.http.get("/api/daily/battle-lines").json()["date"]
    finished = _room_at(story, "daily finisher", "/daily/battle-lines", name="Dawn")
    play_beside_bots(finished)
    story.keep_room("daily finished", finished.id, "daily finisher", is_open=False)
    replay = story.replay_of("daily finisher", finished.id)

    again = _room_at(story, "daily finisher", f"{replay}/again")
    again.tokens.clear()
    again.sit("Dawn", finisher.token)
    again.add_bots("easy")
    again.start()
    play_beside_bots(again)
    story.keep_room("daily again", again.id, "daily finisher", is_open=False)

    retried = _room_at(story, "daily finisher", f"{replay}/retry", at=4, seat=0, name="Dawn")
    play_beside_bots(retried)
    story.keep_room("daily retried", retried.id, "daily finisher", is_open=False)

    begun = _room_at(story, "daily beginner", "/daily/battle-lines", name="Dusk")
    for _ in range(3):
        state = _own_turn(begun)
        move = eager_move(state["legal"], Random(0))
        assert begun.post("/moves", begun.tokens[0], seq=state["seq"], move=move).status_code == 200
    _own_turn(begun)
    story.keep_room("daily in play", begun.id, "daily beginner", is_open=False)

    story.ask("daily finisher", f"/daily?day={day}", [replay, "1 of 1"])
    story.ask("daily beginner", f"/daily?day={day}", [f"/r/{begun.id}"], hides=[replay])
    for game in ("battle-lines", "parachute"):
        story.ask(None, f"/api/daily/{game}")


def _room_at(story, who, path, **form):
    browser = story.browser(who)
    room_id = browser.goes_to(path, **form).rpartition("/")[2]
    return Table.existing(story.server, room_id, browser.token, [browser.token])


def _own_turn(table):
    wait_until(lambda: table.state(table.tokens[0])["awaited"] == [0], "the bot to move")
    return table.state(table.tokens[0])


def tv(story):
    """It must come before any listed match, which the TV would show in place of its bots."""
    story.restart(bot_pace=0.3)  # slowly enough to be left in the middle
    table = Table.existing(story.server, story.server.http.get("/tv/next").json()["room"], None)
    with table.socket() as socket:
        hear(socket, lambda state: state["seq"] > 5)
    story.restart(bot_pace=0)
    story.keep_room("tv", table.id)


def replays(story):
    server, reviewed = story.server, story.rooms["phone before linking"]["id"]
    record = server.http.get(f"/api/rooms/{reviewed}/record").json()
    story.ids["upload"] = path = upload(server, record | {"players": ["Ulla", "Úna"]})
    story.ask(None, path, ["Ulla", "Úna"])
    story.ask(None, f"{path}/record")

    story.ids["review"] = path = f"{story.replay_of('phone', reviewed)}/review"
    verdict = wait_until(lambda: story.browser("phone").page(path).find(id="luck"), "the review", timeout=120)
    story.ask("phone", path, [max(verdict.stripped_strings, key=len)])


def lab_run(story):
    owner = story.browser("lab owner")
    form = {"game": "battle-lines", "vary": "flanking", "bots": "easy", "games": "10", "seed": "1"}
    story.ids["lab run"] = path = owner.goes_to("/lab/runs", **form)
    wait_until(lambda: 'data-status="finished"' in owner.get(path).text, "the run", timeout=120)
    story.ask("lab owner", "/lab/runs", [path])
    story.ask("rival", "/lab/runs", [], hides=[path])
    story.ask(None, path, [owner.page(path).find(id="headline").text])
    story.ask(None, f"{path}/result.json")
    story.ask(None, f"{path}/plots/0.svg", ["<svg"])


def play_tests(story):
    """Of the two who have played, one has answered with a line and the other without."""
    study = Study(story.server, question="Was the flank worth it?")
    story.tokens["designer"], story.ids["play-test"] = study.designer.token, study.path
    played = study.open_room(story.browser("first tester"))
    played.sit("Tess", played.host)
    story.tokens["second tester"] = played.sit("Theo")
    played.start()
    played.play()
    story.browser("first tester").goes_to(f"/r/{played.id}/answer", rating=4, line="Tense, “mostly”")
    story.browser("second tester").goes_to(f"/r/{played.id}/answer", rating=2)
    story.keep_room("play-test played", played.id, "first tester", "second tester")

    waiting = study.open_room(story.browser("waiting tester"))
    waiting.sit("Wyn", waiting.host)
    story.keep_room("play-test lobby", waiting.id, "waiting tester")

    # The designer's page measures the match, and the figures are stored.
    study.designer.page(study.path)
    story.ask("designer", study.path, ["Was the flank worth it?", "Tense, “mostly”"])
    story.ask("designer", f"{study.path}/answers.csv")
    story.ask("designer", f"{study.path}/tables.csv")
    story.ask("first tester", study.path, [], hides=["Tense, “mostly”"], status=403)
    story.ask("first tester", f"/r/{played.id}/answer", ["Tense, “mostly”"])
    story.ask("second tester", f"/r/{played.id}/answer", ["flank worth it"], hides=["Tense, “mostly”"])
    story.ask(None, study.link, ["Battle Lines"])

    deleted = Study(story.server, question="Will this be kept?")
    story.tokens["former designer"], story.ids["deleted play-test"] = deleted.designer.token, deleted.path
    orphan = deleted.open_room(story.browser("orphaned tester"))
    orphan.sit("Orla", orphan.host)
    deleted.designer.goes_to(f"{deleted.path}/delete")
    story.keep_room("play-test deleted", orphan.id, "orphaned tester")
    story.ask(None, deleted.link, [], status=404)
