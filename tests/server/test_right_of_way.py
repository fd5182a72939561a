"""Moves go before other work, and cannot starve it."""

import asyncio

from app.server import right_of_way as module
from app.server.pacer import Pacer
from app.server.right_of_way import right_of_way


def test_other_work_waits_for_a_move_and_then_goes_in_order(monkeypatch):
    monkeypatch.setattr(module, "LONGEST_HOLD", 600)

    async def scenario():
        done = []

        async def work(name, wait):
            await wait
            done.append(name)

        with right_of_way():
            waits = {
                "request": right_of_way().give_way(),
                "gone": right_of_way().give_way(),
                "slice": Pacer().wait("a"),
            }
            request, gone, piece = (asyncio.create_task(work(*each)) for each in waits.items())
            await asyncio.wait([request, piece], timeout=0.05)
            gone.cancel()
            done.append("move")
        await asyncio.gather(request, piece)
        return done

    assert asyncio.run(scenario()) == ["move", "request", "slice"]


def test_moves_that_never_cease_leave_other_work_its_share():
    async def scenario():
        with right_of_way():
            async with asyncio.timeout(30):
                await asyncio.gather(*(right_of_way().take_turn() for _ in range(500)))
                while not right_of_way().is_held:  # noqa: ASYNC110 - it sends no event
                    await asyncio.sleep(0.001)
        return right_of_way().is_held

    assert asyncio.run(scenario()) is False
