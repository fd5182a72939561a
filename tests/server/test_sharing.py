"""The queue and the pacer that share costly work between visitors."""

import asyncio
from itertools import count

import pytest

from app.errors import Busy
from app.server import pacer
from app.server.fair_queue import FairQueue


def served(queue, arrivals, leaving=()):
    """The order in which jobs like "a1" get their turn, and those turned away. The letter is the address."""
    order = []

    async def job(name):
        async with queue.turn(name[0]):
            order.append(name)

    async def arrive_while_it_is_taken():
        async with queue.turn("first"):
            jobs = {name: asyncio.create_task(job(name)) for name in arrivals.split()}
            await asyncio.sleep(0)
            for name in leaving:
                jobs[name].cancel()
        ends = await asyncio.gather(*jobs.values(), return_exceptions=True)
        return [name for name, end in zip(jobs, ends, strict=True) if isinstance(end, Busy)]

    refused = asyncio.run(arrive_while_it_is_taken())
    return " ".join(order), refused


def test_addresses_take_turns_however_many_jobs_each_has():
    assert served(FairQueue(1), "a1 a2 a3 a4 b1 c1 b2") == ("a1 b1 c1 a2 b2 a3 a4", [])


def test_a_job_that_was_given_up_passes_its_turn_on():
    assert served(FairQueue(1), "a1 b1 c1", leaving=["a1", "b1"]) == ("c1", [])


@pytest.mark.parametrize(("newest_first", "outcome"), [(False, ("a1 b1", ["c1"])), (True, ("c1 b1", ["a1"]))])
def test_the_job_furthest_from_its_turn_is_turned_away(newest_first, outcome):
    assert served(FairQueue(1, most_waiting=2, newest_first=newest_first), "a1 b1 c1") == outcome


def test_other_work_gets_in_between_the_slices_of_a_long_job(monkeypatch):
    ticks = count()
    monkeypatch.setattr(pacer, "monotonic", lambda: next(ticks) * pacer.SLICE_SECONDS / 10)
    done = []

    async def both():
        asyncio.get_running_loop().call_soon(done.append, "other")
        await pacer.Pacer().finish("visitor", map(done.append, range(100)))

    asyncio.run(both())
    assert 0 < done.index("other") < 20
    assert len(done) == 101
