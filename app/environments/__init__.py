"""The games as PettingZoo and Gymnasium environments, and their encoding as functions on a bot's `state`.

Only `env` and `gym_env` need the `rl` extra, so a trained policy plays without it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from app.environments.catalog import layout
from app.environments.states import move_for, observe
from engine.options import Value

if TYPE_CHECKING:
    from app.environments.multi_agent import CardtableEnv
    from app.environments.single_agent import SeatEnv

__all__ = ["env", "gym_env", "layout", "move_for", "observe"]


def env(
    game: str, players: int | None = None, *, render_mode: str | None = None, **options: Value
) -> "CardtableEnv":
    """A PettingZoo AEC environment, with an agent in each seat. Raises `ValueError` for a bad argument."""
    with _needing_the_extra():
        from app.environments.multi_agent import CardtableEnv
    return CardtableEnv(game, players, render_mode=render_mode, **options)


def gym_env(
    game: str,
    players: int | None = None,
    *,
    bots: str | Sequence[str] = "normal",
    seat: int | None = None,
    render_mode: str | None = None,
    **options: Value,
) -> "SeatEnv":
    """A Gymnasium environment: one seat, drawn for each match unless given, with bots in the others.

    `bots` is a level, or one for each other seat from the agent's left.
    """
    with _needing_the_extra():
        from app.environments.single_agent import SeatEnv
    return SeatEnv(game, players, bots=bots, seat=seat, render_mode=render_mode, **options)


@contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as missing:
        if (missing.name or "").partition(".")[0] not in ("gymnasium", "pettingzoo"):
            raise
        advice = "The environments need Cardtable's rl extra. In its checkout, run: pip install -e '.[rl]'"
        raise ModuleNotFoundError(f"{missing}. {advice}", name=missing.name) from None
