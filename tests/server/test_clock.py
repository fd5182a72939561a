"""The system's clock is set while people play."""

import asyncio
import json
import time

import pytest

from tests.support.tables import Table, hear, tell
from tests.support.waiting import wait_until

MONTH = 30 * 24 * 60 * 60


@pytest.fixture(params=[-MONTH, MONTH], ids=["back", "forward"])
def set_clock(request, monkeypatch):
    true_time = time.time
    return lambda: monkeypatch.setattr(time, "time", lambda: true_time() + request.param)


def test_taps_are_played_within_the_rate_limits_and_no_timer_runs_out(start_server, set_clock):
    table = Table(start_server(rate_limits=True, messages_per_second=3), move_seconds=60)
    token, state = table.mover()
    with table.socket(token, page=True) as page:
        tell(page, do="ping")
        now = json.loads(hear(page, '{"now"'))["now"]
        set_clock()
        tell(page, seq=state["seq"], move=state["legal"][0], sent=now, n=1)
        hear(page, '{"type": "done"')
        tell(page, do="ping")
        assert 0 <= json.loads(hear(page, '{"now"'))["now"] - now < 60
    assert table.state()["seq"] == state["seq"] + 1


def test_timers_still_run_out(start_server, set_clock):
    table = Table(start_server(timer_scale=0.002), move_seconds=30)
    with table.socket(table.tokens[0]):
        set_clock()
        seq = table.state()["seq"]
        wait_until(lambda: table.state()["seq"] > seq + 1, "two time-outs")


def test_no_lobby_is_deleted_before_its_time(start_server, set_clock):
    server = start_server()
    before = Table(server, start=False)
    set_clock()
    after = Table(server, start=False)
    asyncio.run_coroutine_threadsafe(server.site.housekeeping.sweep(), server.loop).result()
    assert [table.state()["status"] for table in (before, after)] == ["lobby", "lobby"]
