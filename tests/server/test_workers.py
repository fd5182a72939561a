"""The one service for worker processes."""

import asyncio
import os
import signal
import time
from pathlib import Path

import pytest

from app.errors import Busy
from app.server.workers import FOR_A_VISITOR, QUICK_BOT, SEARCHING_BOT, VISITORS_AT_ONCE, Work, Workers
from app.settings import Settings

ENDLESS = Work("visitors", niceness=0, is_timed=False)


def with_workers(scenario, **settings):
    async def run():
        workers = Workers(Settings(**settings))
        try:
            return await scenario(workers)
        finally:
            workers.close()

    return asyncio.run(run())


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110 - a process sends no event
            await asyncio.sleep(0.01)


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    return status.exists() and status.read_text().split()[2] != "Z"


def fill_the_visitors_queue(workers):
    return [
        asyncio.create_task(workers.run(ENDLESS, "elsewhere", time.sleep, 600))
        for _ in range(VISITORS_AT_ONCE)
    ]


def test_a_process_is_used_again_and_exits_once_it_has_been_idle():
    async def scenario(workers):
        first, second = [await workers.run(FOR_A_VISITOR, "a", os.getpid) for _ in range(2)]
        assert first == second
        await until(lambda: not is_running(first))
        assert await workers.run(FOR_A_VISITOR, "a", os.getpid) != first

    with_workers(scenario, idle_worker_after=0.2)


def test_addresses_take_turns_whatever_kind_of_work_they_ask_for():
    async def scenario(workers):
        order, in_the_way = [], fill_the_visitors_queue(workers)

        async def ask(address, work):
            await workers.run(work, address, os.getpid)
            order.append(address)

        asking = [
            asyncio.create_task(ask("greedy", work))
            for work in (ENDLESS, FOR_A_VISITOR, ENDLESS, FOR_A_VISITOR)
        ]
        asking.append(asyncio.create_task(ask("modest", FOR_A_VISITOR)))
        await until(lambda: workers.waiting("modest"))
        in_the_way[0].cancel()
        await asyncio.gather(*asking)
        return order

    assert with_workers(scenario, bot_timeout=120) == ["greedy", "modest", "greedy", "greedy", "greedy"]


@pytest.mark.parametrize("bot", [QUICK_BOT, SEARCHING_BOT])
def test_a_tables_bot_neither_waits_for_visitors_work_nor_gives_way_to_it(bot):
    async def scenario(workers):
        in_the_way = fill_the_visitors_queue(workers)
        niceness = await workers.run(bot, "a", os.nice, 0)
        assert not any(job.done() for job in in_the_way)
        return niceness

    assert with_workers(scenario) - os.nice(0) < FOR_A_VISITOR.niceness


def test_a_job_that_overruns_or_waits_too_long_is_busy_and_frees_its_place():
    async def scenario(workers):
        with pytest.raises(Busy):
            await workers.run(FOR_A_VISITOR, "a", time.sleep, 600)
        in_the_way = fill_the_visitors_queue(workers)
        await asyncio.sleep(0)
        assert not workers.waiting("elsewhere")
        with pytest.raises(Busy):
            await workers.run(FOR_A_VISITOR, "a", os.getpid)
        assert not any(job.done() for job in in_the_way)

    with_workers(scenario, bot_timeout=0.05)


def test_a_process_that_dies_is_busy_and_a_jobs_own_fault_is_not():
    async def scenario(workers):
        with pytest.raises(Busy):
            await workers.run(FOR_A_VISITOR, "a", os._exit, 1)
        with pytest.raises(ValueError, match="seven"):
            await workers.run(FOR_A_VISITOR, "a", int, "seven")
        assert await workers.run(FOR_A_VISITOR, "a", int, "7") == 7

    with_workers(scenario)


def test_an_idle_process_that_is_killed_costs_the_next_job_nothing():
    async def scenario(workers):
        os.kill(killed := await workers.run(FOR_A_VISITOR, "a", os.getpid), signal.SIGKILL)
        assert await workers.run(FOR_A_VISITOR, "a", os.getpid) != killed

    with_workers(scenario)
