"""A page's socket made of plain requests."""

import json
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from app.web.push.polled_socket import MOST_UNREAD
from app.web.room.polling import HELD_FOR_A_BROWSER
from tests.support.players import Browser
from tests.support.tables import Table, command, stranger
from tests.support.waiting import wait_until

TRY_AGAIN = 1013


class Polls:
    def __init__(self, table, token=None):
        self._http, self.headers = table.server.http, {"Cookie": f"cardtable={token}"} if token else {}
        self.first = self._http.post(f"/r/{table.id}/polls", headers=self.headers).json()
        self.path, self.had = f"/r/{table.id}/polls/{self.first['key']}", len(self.first["messages"])

    def next(self, hold=True):
        news = self._http.post(
            f"{self.path}/next", params={"had": self.had, "hold": hold}, headers=self.headers
        ).json()
        self.had += len(news["messages"])
        return news

    def ask(self, **message):
        """The answer, and the pushes that came before it."""
        self._http.post(self.path, content=json.dumps({"n": 1, **message}), headers=self.headers)
        heard = []
        while True:
            news = self.next()
            assert news["closed"] is None
            for text in news["messages"]:
                if text.startswith("{"):
                    return json.loads(text), "".join(heard)
                heard.append(text)


def test_a_move_is_pushed_before_its_answer_and_judged_as_on_a_socket(server):
    table = Table(server)
    token, state = table.mover()
    player, spectator, sent = Polls(table, token), Polls(table), {"seq": 1, "move": state["legal"][0]}
    assert 'data-seq="1"' in player.first["messages"][0]
    assert spectator.ask(**sent)[0]["error"] == "no_token"
    answer, pushed = player.ask(**sent)
    assert (answer["type"], 'data-seq="2"' in pushed) == ("done", True)
    assert player.ask(**sent)[0]["error"] == "stale_move"
    assert player.ask(do="say", text="x" * 5000)[0]["error"] == "message_too_large"
    assert (
        server.http.post(player.path, content="{}", headers={"Origin": "https://example.org"}).status_code
        == 403
    )
    player.headers = {"Cookie": f"cardtable={stranger(server)}"}
    assert player.next() == {"messages": [], "closed": TRY_AGAIN}


def test_it_is_closed_as_a_socket_is_and_counts_against_the_same_limits(start_server):
    server = start_server(rate_limits=True, max_room_sockets=1, messages_per_second=2)
    table, phone = Table(server), Browser(server)
    Browser(server, table.tokens[0]).lend(phone, f"/r/{table.id}")
    lent = Polls(table, phone.token)
    assert Polls(table).first["closed"] == 4429
    assert wait_until(lambda: lent.ask(do="ping")[0].get("error"), pause=0) == "too_many_messages"
    Browser(server, table.tokens[0]).sign_out(phone)
    assert wait_until(lambda: lent.next()["closed"]) in (4401, TRY_AGAIN)
    table.request("DELETE", token=table.host)
    assert Polls(table).first["closed"] == 4404


def test_a_page_that_missed_an_answer_starts_again_and_one_that_has_gone_is_not_counted(start_server):
    table = Table(server := start_server(poll_linger=0.3))
    audience, forgetful = server.site.rooms.in_memory(table.id).audience, Polls(table)
    forgetful.had -= 1
    assert forgetful.next()["closed"] == TRY_AGAIN
    Polls(table)
    wait_until(lambda: audience.sockets == 0, "the polls to be given up")


def test_a_slow_reader_skips_to_the_latest_state(server):
    table = Table(server, options={"recycle": "all_cards", "max_hands": 1000})
    polls = Polls(table, table.tokens[0])
    for number in range(MOST_UNREAD + 5):
        command(table, table.tokens[1], "say", text=f"Line {number}.")
    assert len(polls.next()["messages"]) == MOST_UNREAD
    assert f"Line {MOST_UNREAD + 4}." in polls.ask(do="ping")[1]


@pytest.mark.parametrize("stops", [False, True])
def test_only_a_few_of_a_browsers_polls_are_held_and_a_stop_ends_them_quietly(start_server, stops):
    table = Table(server := start_server(process=stops))
    tabs = [Polls(table, table.tokens[0]) for _ in range(HELD_FOR_A_BROWSER + 2)]
    with ThreadPoolExecutor(len(tabs)) as pool:
        answers = as_completed([pool.submit(tab.next) for tab in tabs], timeout=30)
        assert [next(answers).result()["was_held"] for _ in range(2)] == [False, False]
        server.stop() if stops else table.play(moves=1)
        held = [each.result() for each in answers]
    assert [(each["was_held"], each["closed"]) for each in held] == [(True, TRY_AGAIN if stops else None)] * 2
    if stops:
        assert (server.process.returncode, server.log.count("\n")) == (0, 1), server.log
