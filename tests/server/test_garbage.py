import asyncio
import gc
import weakref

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


def outlives_two_collections(in_full_every):
    async def drop_an_old_cycle():
        collecting = asyncio.create_task(garbage.collect_garbage(in_full_every))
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


def test_a_heap_that_has_grown_is_collected_in_full_before_its_time(monkeypatch):
    monkeypatch.setattr(garbage, "COLLECTIONS_BETWEEN_HEAP_CHECKS", 1)
    assert outlives_two_collections(in_full_every=3600)
    monkeypatch.setattr(garbage, "MOST_GROWTH", 0.5)
    assert not outlives_two_collections(in_full_every=3600)


def test_the_collector_is_handed_back():
    outlives_two_collections(in_full_every=3600)
    assert gc.isenabled()
    assert gc.get_freeze_count() == 0
