"""Notifications, as a push service on loopback gets them."""

import time
from contextlib import closing

import pytest
from sqlalchemy import func, select

from app.clock import DAY
from app.features.notifications.endpoints import origin_of
from app.features.notifications.settings import BROWSERS_SERVICES
from app.features.notifications.tables import outbox, subscriptions
from engine.refusals import Malformed
from tests.support.deals import IN_ORDER
from tests.support.over_days import a_day_in
from tests.support.players import Browser, known_token
from tests.support.push_service import HANG, HANG_UP, PushService
from tests.support.tables import Table, assert_refused, bearer, command
from tests.support.tournaments import Evening
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases


@pytest.fixture
def site(start_server, service):
    usual = {"push_origins": service.origin, "notify_after": 0, "look_every": 0.05}
    return lambda **settings: start_server(**usual | settings)


def rows(server, table, *where):
    query = select(func.count()).select_from(table).where(*where)
    return server.run(server.site.store.read(lambda db: db.scalar(query)))


def until_settled(server):
    """Nothing is left to send but the warnings of far deadlines."""
    wait_until(lambda: not rows(server, outbox, outbox.c.occasion != "deadline"), "the queue to empty")


def awaiting(server, phone, language="en", **wanted):
    """A match that has just begun to wait for the phone's owner, Ann."""
    table = Table(server, "parachute", start=False, **{"move_days": 1} | wanted)
    phone.subscribe(server, table.tokens[0], language)
    table.start()
    return table


def test_a_turn_is_told_once_in_its_readers_language_though_a_tab_is_open(site, service):
    server, phone = site(), service.phone()
    table = Table(server, "parachute", start=False, move_days=1)
    phone.subscribe(server, table.tokens[0], "es")
    with table.socket(table.tokens[0], page=True):
        table.start()
        phone.titles(1)
        table.move({"seat": 0, "move": "ask"})
        key = server.http.get("/api/notifications/key").json()["key"]
    server.restart()
    until_settled(server)
    [push] = phone.pushes
    assert push.message == {"title": "Tu turno", "body": "Paracaídas con Ben y Cy", "url": table.url}
    assert push.key == key == server.http.get("/api/notifications/key").json()["key"]
    assert push.ttl == pytest.approx(DAY, abs=60)


def test_a_turn_that_is_played_at_once_or_at_a_live_table_is_not_told(site, service):
    server, phone = site(notify_after=600), service.phone()
    table = awaiting(server, phone)
    assert rows(server, outbox) == 2
    table.play(until=lambda state: state["seat"] == 1)
    awaiting(server, service.phone(), move_days=None)
    assert (rows(server, outbox), phone.pushes) == (0, [])


def test_a_deadline_that_is_near_is_told_also_to_someone_who_subscribes_late(site, service):
    server, phone = site(**a_day_in(4)), service.phone()
    server.http.get("/api/notifications/key")
    table = Table(server, "parachute", move_days=1)
    phone.subscribe(server, table.tokens[0])
    assert phone.titles(1)[0].endswith("left to move")


def test_the_end_is_told_to_all_but_whoever_made_the_last_move(site, service):
    server = site(notify_after=600)
    table = Table(server, deals=[IN_ORDER], move_days=1)
    phones = [service.phone().subscribe(server, token) for token in table.tokens]
    last = table.play()["seat"]
    until_settled(server)
    assert (phones[last].titles(), phones[1 - last].titles()) == ([], ["The match is over"])


def test_a_host_is_told_who_sits_down_and_an_entrant_of_their_table(site, service):
    server, host, entrant = site(), service.phone(), service.phone()
    table, evening = Table(server, players=0, start=False), Evening(server, 2, rounds=1)
    host.subscribe(server, table.host)
    entrant.subscribe(server, evening.tokens[1])
    table.sit("Ann", table.host)
    table.sit("Ben")
    evening.start(1)
    until_settled(server)
    assert (host.titles(), entrant.titles()) == (["Ben has sat down"], ["Your next table is ready"])
    assert entrant.pushes[0].message["url"].endswith(evening.state(evening.tokens[1])["room"])


@pytest.mark.parametrize(
    ("answers", "posts", "stays"),
    [([404], 1, 0), ([410], 1, 0), ([413], 1, 1), ([403], 1, 1), ([500, HANG_UP, 503, HANG], 5, 1)],
)
def test_each_fault(site, service, answers, posts, stays):
    server, phone = site(push_timeout=1), service.phone(*answers)
    awaiting(server, phone)
    until_settled(server)
    assert (phone.titles(), rows(server, subscriptions)) == (["Your turn"] * posts, stays)


def test_too_many_requests_waits_as_long_as_it_is_told(site, service):
    awaiting(site(), phone := service.phone((429, {"Retry-After": "1"})))
    phone.titles(2)
    assert phone.pushes[1].at - phone.pushes[0].at >= 1


def test_no_redirect_is_followed(site, service):
    elsewhere = service.phone()
    awaiting(server := site(), phone := service.phone((307, {"Location": elsewhere.endpoint})))
    until_settled(server)
    assert (len(phone.pushes), elsewhere.pushes) == (1, [])


def test_what_is_no_longer_true_is_not_tried_again(site, service):
    server, phone = site(), service.phone((503, {"Retry-After": "2"}))
    table = Table(server, players=0, start=False)
    phone.subscribe(server, table.host)
    ben = table.sit("Ben")
    phone.titles(1)
    table.request("DELETE", "/seats/0", ben)
    until_settled(server)
    assert len(phone.pushes) == 1


def test_a_slow_service_holds_up_no_move_and_no_other_service(site, service):
    with closing(PushService()) as other:
        server = site(push_origins=f"{service.origin}, {other.origin}", push_timeout=600)
        stuck = [service.phone(HANG) for _ in range(10)]
        for phone in stuck:
            awaiting(server, phone)
        stuck[0].titles(1)
        table = awaiting(server, quick := other.phone())
        assert quick.titles(1) == ["Your turn"]
        assert table.play(moves=1)["seq"] > 1


def test_a_kill_loses_none(site, service):
    server, phone = site(process=True, push_timeout=2), service.phone(HANG)
    awaiting(server, phone)
    phone.titles(1)
    server.kill()
    server.start()
    assert phone.titles(2) == ["Your turn"] * 2


@pytest.mark.cluster
def test_two_servers_send_each_once(site, service):
    first, _second = site(), site()
    phones = [service.phone() for _ in range(8)]
    for phone in phones:
        awaiting(first, phone)
    until_settled(first)
    assert [phone.titles() for phone in phones] == [["Your turn"]] * 8


def test_each_linked_device_is_told_until_it_is_turned_off_signed_out_or_forgotten(site, service):
    server = site()
    laptop, *others = browsers = [Browser(server, known_token(server)) for _ in range(3)]
    phones = [service.phone().subscribe(server, each.token) for each in browsers]
    for each in others:
        laptop.link(each)

    def told():
        before = [len(phone.pushes) for phone in phones]
        laptop.room("/rooms", game="parachute", move_days="1", name="Ann", bots="easy,easy")
        until_settled(server)
        return [len(phone.pushes) - count for phone, count in zip(phones, before, strict=True)]

    assert told() == [1, 1, 1]
    others[0].post("/me/notifications/off")
    assert told() == [1, 0, 1]
    laptop.sign_out(others[1])
    assert told() == [1, 0, 0]
    laptop.forget()
    assert (rows(server, subscriptions), rows(server, outbox)) == (0, 0)


def test_the_oldest_subscription_gives_way_and_a_deleted_room_takes_its_notices(site, service):
    server, phones = site(max_subscriptions=2), [service.phone() for _ in range(3)]
    table = Table(server, "parachute", start=False, move_days=1)
    for phone in (*phones, phones[2]):
        phone.subscribe(server, table.tokens[0])
    table.start()
    until_settled(server)
    assert [len(phone.pushes) for phone in phones] == [0, 1, 1]
    table.request("DELETE", token=table.host)
    assert rows(server, outbox) == 0


def test_one_browser_is_sent_only_so_many_an_hour(site, service):
    server, phone = site(rate_limits=True, pushes_per_hour=2), service.phone()
    table = Table(server, "parachute", players=0, start=False)
    phone.subscribe(server, table.host)
    for name in ("Ann", "Ben", "Cy"):
        table.sit(name)
    wait_until(lambda: rows(server, outbox, outbox.c.due_at > time.time() + 600), "one to be put off")
    assert len(phone.titles(2)) == 2


def test_a_reminder_is_a_notification_twice_a_day_and_otherwise_left_to_its_sender(site, service):
    server, phone = site(notify_after=600), service.phone()
    table = Table(server, "parachute", move_days=1)

    def remind(by, member=2):
        return Browser(server, by).post(f"/r/{table.id}/remind", member=member)

    assert remind(table.tokens[1]).json() == {"sent": False}
    phone.subscribe(server, table.tokens[0])
    assert remind(None).status_code == 403
    assert remind(table.tokens[0], member=3).json() == {"sent": False}
    command(table, table.host, "mute", member=4)
    assert remind(table.tokens[2]).json() == {"sent": False}
    for count in (1, 2):
        assert remind(table.tokens[1]).json() == {"sent": True}
        assert phone.titles(count)[-1] == "They are waiting for your move"
        wait_until(lambda: not rows(server, outbox, outbox.c.occasion == "reminder"))
    assert remind(table.tokens[1]).json() == {"sent": False}


def test_a_subscription_needs_a_token_a_known_service_and_real_keys(site, service):
    server, sound = site(), service.phone().subscription

    def post(token, **changed):
        return server.http.post("/api/me/subscriptions", json=sound | changed, headers=bearer(token))

    token = known_token(server)
    assert_refused(post(None), 401, "no_token")
    assert_refused(post(token, endpoint=f"{server.url}/healthz"), 422, "bad_endpoint")
    for keys in ({"p256dh": "AAAA"}, {"auth": "AAAA"}, {"auth": "é"}, {"p256dh": ""}):
        assert_refused(post(token, keys=sound["keys"] | keys), 422, "bad_keys")
    assert rows(server, subscriptions) == 0


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com.example.org/x",
        "https://fcm.googleapis.com@example.org/x",
        "https://example.org/.push.apple.com",
        "https://example.org\\.push.apple.com/x",
        "https://example.org#.push.apple.com/x",
        "https://examplepush.apple.com/x",
        "https://web.push.apple.com/x\n",
    ],
)
def test_by_default_only_the_browsers_own_services_are_taken(endpoint):
    assert origin_of("https://Web.Push.Apple.com/x?y=1", BROWSERS_SERVICES) == "https://web.push.apple.com"
    with pytest.raises(Malformed):
        origin_of(endpoint, BROWSERS_SERVICES)
