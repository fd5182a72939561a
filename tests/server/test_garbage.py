import asyncio
import gc
import weakref

import pytest

from app.server import garbage


class Knot:
    def __init__(self):
        self.itself = self


async def next_collection():
    """Returns once a collection has freed a new cycle."""
    fresh = weakref.ref(Knot())
    async with asyncio.timeout(30):
        while fresh():  # noqa: ASYNC110 - a collection gives no sign to wait on
            await asyncio.sleep(0.01)


@pytest.fixture(autouse=True)
def frequent_heap_checks(monkeypatch):
    monkeypatch.setattr(garbage, "COLLECTIONS_BETWEEN_HEAP_CHECKS", 1)


def outlives_two_collections(in_full_every):
    async def drop_an_old_cycle():
        collecting = asyncio.create_task(garbage.collect_garbage(in_full_every, connections=lambda: 0))
        await asyncio.sleep(0)  # what is there when it starts is never collected
        held = [Knot()]
        old = weakref.ref(held[0])
        await next_collection()
        held.clear()
        await next_collection()
        collecting.cancel()
        return old() is not None

    return asyncio.run(drop_an_old_cycle())


def test_new_cycles_go_at_once_and_old_ones_with_the_next_full_collection():
    assert outlives_two_collections(in_full_every=3600)
    assert not outlives_two_collections(in_full_every=0.001)


def test_a_full_server_is_not_stopped_for_a_full_collection(monkeypatch):
    monkeypatch.setattr(garbage, "SMALL_HEAP", -(10**9))
    assert outlives_two_collections(in_full_every=0.001)


def test_a_heap_that_has_grown_for_no_reason_is_collected_in_full_and_the_log_says_so(monkeypatch, caplog):
    monkeypatch.setattr(garbage, "MOST_GROWTH", 0.5)
    assert not outlives_two_collections(in_full_every=3600)
    assert "The heap had grown" in caplog.text


def test_the_collector_is_handed_back():
    outlives_two_collections(in_full_every=3600)
    assert gc.isenabled()
    assert gc.get_freeze_count() == 0
