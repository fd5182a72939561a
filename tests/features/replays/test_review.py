"""A match's review, and playing its cards again."""

import asyncio
from urllib.parse import parse_qs, urlsplit

import pytest

from app.errors import Busy
from app.features.replays import jobs
from app.features.replays.kit import ReviewKit
from app.features.replays.reviewer import POSITIONS_A_JOB
from app.games import load_kits
from engine.review import Review, SeatReview, review_match
from tests.support.players import Browser, error_of, history, play_beside_bots
from tests.support.records import EVERY_VARIANT, last_position, played, record, step, upload
from tests.support.servers import QUICK
from tests.support.tables import Table, command, page_text
from tests.support.waiting import wait_until

DUEL = played("battle-lines", level="random", **EVERY_VARIANT)
JUMP = played("parachute", level="random", rounds=2, deal="all", scoring="shared")
both = pytest.mark.parametrize("match", [DUEL, JUMP], ids=lambda match: match.game.id)


def reviewed(server, path, query=""):
    me = Browser(server)
    return wait_until(lambda: (page := me.page(f"{path}/review{query}")).find(id="luck") and page, pause=0.05)


@both
def test_the_page_shows_what_the_command_finds_and_each_choice_can_be_tried_again(server, match):
    path, me = upload(server, record(match)), Browser(server)
    page, found = reviewed(server, path, "?as=1"), review_match(match, effort=QUICK["bot_effort"])
    assert page.select_one("[id^=choices-]")["id"] == "choices-1"
    for seat, (_, mistakes) in enumerate(found.seats):
        shown = page.select(f"#choices-{seat} li")
        assert len(shown) == min(3, len(mistakes)) > 0
        for choice, mistake in zip(shown, mistakes, strict=False):
            cards = mistake.better.get("with") or mistake.better.get("cards") or ()
            assert not cards or len(choice.select(".drawn path")) == len(cards)
        at = parse_qs(urlsplit(shown[0].a["href"]).query)["at"][0]
        table = Table.existing(server, me.goes_to(f"{path}/retry", at=at, seat=seat)[3:], me.token)
        assert command(table, me.token, "abandon") is None
        assert table.state(me.token)["seat"] == seat
        again = table.request("GET", "/record").json()
        assert again["log"][: mistakes[0].at] == record(match)["log"][: mistakes[0].at]
        assert again["retried"]


def test_a_match_that_was_tried_again_is_marked_and_is_no_win(server):
    match, me = played("battle-lines"), Browser(server)
    path, [winner] = upload(server, record(match)), match.result.winners
    last = last_position(server, path)
    assert error_of(me.post(f"{path}/retry", at=last, seat=0)) == (409, "no_move")
    assert error_of(me.post(f"{path}/retry", at=0, seat=2)) == (409, "no_move")
    table = Table.existing(server, me.goes_to(f"{path}/retry", at=last - 1, seat=winner)[3:], me.token)
    table.tokens = [me.token] * 2
    assert play_beside_bots(table, winner)["result"]["winners"] == [winner]
    assert "tried again" in page_text(table, me.token)
    assert "1 win<" not in page_text(table, me.token)
    assert history(server, me.token)["matches"][0]["retried"]
    assert me.page("/me").find(id="matches-won").text == "0"
    table.start()
    assert command(table, me.token, "abandon") is None
    assert not history(server, me.token)["matches"][0]["retried"]


def test_a_review_is_kept_and_only_making_one_counts_against_the_limits(start_server):
    short = played("battle-lines")
    server = start_server(rate_limits=True, reviews_per_hour=1, max_review_entries=len(short.log))
    first, second, long = (
        upload(server, record(each)) for each in (short, played("battle-lines", seed=2), JUMP)
    )
    assert Browser(server).page(f"{first}/review").progress
    verdict = reviewed(server, first).find(id="luck").text
    assert error_of(server.http.get(f"{second}/review")) == (429, "too_many_reviews")
    assert error_of(server.http.get(f"{long}/review")) == (413, "too_long_to_review")
    late = Browser(server).post(f"{long}/retry", at=last_position(server, long) - 1, seat=0)
    assert error_of(late) == (413, "too_long_to_retry")
    server.restart()
    assert Browser(server).page(f"{first}/review").find(id="luck").text == verdict


def test_a_class_can_ask_for_its_twenty_reviews_at_once(start_server):
    server = start_server(rate_limits=True)
    paths = [upload(server, record(played("battle-lines", seed=seed))) for seed in range(20)]
    server.site.workers.run = lambda *_: asyncio.Event().wait()  # so that all stay under way
    assert {server.http.get(f"{path}/review").status_code for path in paths} == {200}


def test_a_review_that_times_out_goes_on_from_where_it_was(start_server, monkeypatch):
    server = start_server(rate_limits=True, reviews_per_hour=1, retry_after=0)
    path, run, begun = upload(server, record(DUEL)), server.site.workers.run, []

    async def stall_once(work, address, job, *args):
        if job is jobs.mistakes:
            begun.append(args[1].start)
            if len(begun) == 2:
                raise Busy
        return await run(work, address, job, *args)

    monkeypatch.setattr(server.site.workers, "run", stall_once)
    reviewed(server, path)
    assert begun[:3] == [0, POSITIONS_A_JOB, POSITIONS_A_JOB]


@pytest.mark.parametrize(
    ("lost", "words"),
    [
        ((0, 0), "About 100% of this match was the cards, and 0% the play. Ben played well, and lost"),
        ((0.3, 0.1), "Ben played better, and lost to the cards."),
        (
            (0.05, 0.3),
            "About 50% of this match was the cards, and 50% the play. Ann made the better choices.",
        ),
    ],
)
def test_a_player_who_lost_with_good_play_is_told_so(lost, words):
    review = Review([0.5, 1], [SeatReview(each, []) for each in lost])
    assert words in load_kits()["battle-lines"].extra(ReviewKit).verdict(review, None, ["Ann", "Ben"])


def test_a_deal_that_is_played_again_keeps_its_seats_and_rules_for_one_match(server):
    me = Browser(server)
    table = Table.existing(server, me.goes_to(upload(server, record(JUMP)) + "/again")[3:], me.token)
    assert 'id="every-option"' not in page_text(table, me.token)
    assert command(table, me.token, "set_rules", preset=JUMP.game.presets[0].id) == "fixed_rules"
    for name in ("Ann", "Ben", "Cy"):
        table.sit(name)
    assert command(table, me.token, "add_bot", level="easy") == "room_full"
    table.start()
    assert [command(table, me.token, deed) for deed in ("abandon", "lobby")] == [None, None]
    assert command(table, me.token, "add_bot", level="easy") is None


def test_a_replay_names_its_rules_and_its_best_move_and_claims_no_room(server):
    path = upload(server, record(JUMP))
    assert "to beat" not in step(server, path, last_position(server, path))
    asked = Browser(server).page(f"{path}?at=0&ask")
    assert asked.select_one("#advice li b").text == "best"
    assert asked.find(id="permalink")["href"].endswith("&ask")
    rules = Browser(server).page(upload(server, record(DUEL))).find(id="rules-in-play").text
    assert all(DUEL.game.options[name].label in rules for name in EVERY_VARIANT)
