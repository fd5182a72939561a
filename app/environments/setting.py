"""What both kinds of environment are made with: a game, its options, a size of table and a way to render."""

from collections.abc import Callable, Mapping, Sequence
from operator import index
from random import Random
from typing import Any

import numpy as np
from gymnasium import logger, spaces

from app.environments.catalog import as_value_errors, find_encoding
from app.environments.episode import Episode
from engine.catalog import table_size
from engine.entries import Entry, Seat
from engine.options import Value
from engine.record import read_record

RENDER_MODES = ["ansi", "human"]
ILLEGAL_REWARD = -1
MOST_DEALS = 1000  # for one episode


def checked_action(action: Any, space: "spaces.Discrete[np.int64]") -> int:
    """Raises `AssertionError` for what is no action at all, as PettingZoo's classic games do."""
    # The space's own test takes a tenth of a step, and is left for what is not plainly one of its numbers.
    is_plain = type(action) in (int, np.int64) and 0 <= action < space.n
    if not is_plain and action not in space:
        raise AssertionError(f"The action {action!r} is not in the action space, {space}.")
    return index(action)


def _unboxed(value: object) -> object:
    """A number that NumPy drew is as good as Python's own."""
    return value.item() if isinstance(value, np.generic) else value


class Setting:
    """Raises `ValueError` for what does not exist."""

    def __init__(
        self, game: str, players: int | None, render_mode: str | None, options: Mapping[str, Value]
    ) -> None:
        self.encoding = find_encoding(game)
        with as_value_errors():
            self.players = table_size(self.encoding.game, _unboxed(players))
            self.options = self.encoding.game.options.read(
                {name: _unboxed(options[name]) for name in options}
            )
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be None or one of {RENDER_MODES}, not {render_mode!r}.")
        self._render_mode = render_mode
        self.agents = [f"player_{seat}" for seat in range(self.players)]

    def new_observation_space(self) -> spaces.Space[Any]:
        return spaces.Dict(
            observation=spaces.Box(0, 1, (self.encoding.layout.size,), np.float32),
            action_mask=spaces.Box(0, 1, (self.encoding.actions,), np.int8),
        )

    def new_action_space(self) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(self.encoding.actions)

    def new_episode(
        self,
        rng: Random,
        reset_options: Mapping[str, Any] | None,
        begin: Callable[[Episode], None] | None = None,
    ) -> Episode:
        """One that still has a choice to make after `begin`, since a match can crash as it is dealt."""
        record = (reset_options or {}).get("record")
        log = () if record is None else self._log_of(record)
        for _ in range(MOST_DEALS):
            # With a generator to each match, the moves in one cannot change the deal of the next.
            episode = Episode(self.encoding, self.options, self.players, Random(rng.getrandbits(64)), log)
            if begin:
                begin(episode)
            if episode.seat is not None:
                return episode
        raise ValueError("The record's match ends before the agent has a move.")

    def render(self, episode: Episode, seat: Seat) -> str | None:
        if self._render_mode is None:
            logger.warn('There is nothing to render: make the environment with render_mode="ansi".')
            return None
        text = f"As {self.agents[seat]} sees it:\n{episode.picture(seat)}\n"
        if self._render_mode == "ansi":
            return text
        print(text)
        return None

    def _log_of(self, value: object) -> Sequence[Entry]:
        with as_value_errors():
            record = read_record(value)
            match = record.replay()
        if (record.game.id, record.options, match.players) != (
            self.encoding.game.id,
            self.options,
            self.players,
        ):
            raise ValueError("The record's game, options and number of players must be the environment's.")
        if match.result.finished:
            raise ValueError(
                "The record's match is over. Cut its log short to play on from an earlier point."
            )
        return match.log
