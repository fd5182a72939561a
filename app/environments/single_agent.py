"""The Gymnasium environment: one seat, with Cardtable's bots in the others."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
from gymnasium import Env, logger
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from app.environments.encoding import Observation
from app.environments.episode import Episode
from app.environments.setting import ILLEGAL_REWARD, RENDER_MODES, Setting, checked_action
from engine.bots import bot_for
from engine.entries import Json
from engine.options import Value
from engine.sight import LEVELS, Bot, Witness


class SeatEnv(Env[Observation, Any]):
    """The agent is asked when a bot of one's own would be: only if it has a move."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012 - as Gymnasium declares it

    def __init__(
        self,
        game: str,
        players: int | None = None,
        *,
        bots: str | Sequence[str] = "normal",
        seat: int | None = None,
        render_mode: str | None = None,
        **options: Value,
    ) -> None:
        self._setting = setting = Setting(game, players, render_mode, options)
        if seat is not None and seat not in range(setting.players):
            raise ValueError(f"seat must be None or from 0 to {setting.players - 1}, not {seat!r}.")
        self._bots, self._wanted_seat = _bots_named(bots, game, setting.players - 1), seat
        self.render_mode = render_mode
        self.observation_space = setting.new_observation_space()
        self.action_space = self._actions = setting.new_action_space()
        arguments = {"game": game, "players": players, "bots": bots, "seat": seat, "render_mode": render_mode}
        name = f"cardtable/{game}-v{setting.encoding.version}"
        self.spec = EnvSpec(name, f"{__name__}:{type(self).__name__}", kwargs=arguments | options)
        self._begun: Episode | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Json]:
        """`options` may hold a `record` to play on from."""
        super().reset(seed=seed)
        self._rng = Random(int(self.np_random.integers(2**63)))
        self._seat = (
            self._rng.randrange(self._setting.players)
            if self._wanted_seat is None
            else int(self._wanted_seat)
        )
        self._begun = self._setting.new_episode(self._rng, options, self._sit_down)
        return self._observed(), {"seat": self._seat}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Json]:
        episode = self._episode
        if episode.seat is None:
            raise ResetNeeded("The match is over, so reset() needs to be called.")
        action, choices = checked_action(action, self._actions), episode.choices()
        if action in choices:
            episode.play(choices[action])
            self._let_the_bots_play(episode)
            reward = episode.collect_rewards().get(self._seat, 0)
        else:
            logger.warn("An action that the action mask does not allow has ended the match.")
            episode.stop()
            reward = ILLEGAL_REWARD
        return self._observed(), float(reward), episode.seat is None, False, {"seat": self._seat}

    def action_masks(self) -> NDArray[np.bool_]:
        """The action mask, under the name by which libraries that mask their policies ask for it."""
        return self._episode.observe(self._seat)["action_mask"].astype(np.bool_)

    def render(self) -> Any:
        """The table as the agent sees it."""
        return self._setting.render(self._episode, self._seat)

    def record(self) -> Json:
        """The match so far, which shows every card."""
        return self._episode.record(self._setting.agents)

    def bot_state(self) -> Json:
        """The `state` that a bot of one's own would be given in the agent's seat."""
        return self._episode.bot_state(self._seat)

    @property
    def _episode(self) -> Episode:
        if self._begun is None:
            raise ResetNeeded("reset() needs to be called first.")
        return self._begun

    def _observed(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._episode.observe(self._seat)

    def _sit_down(self, episode: Episode) -> None:
        self._witnesses = [Witness(episode.match, seat) for seat in range(self._setting.players)]
        self._let_the_bots_play(episode)

    def _let_the_bots_play(self, episode: Episode) -> None:
        match = episode.match
        while (seat := episode.seat) is not None:
            if not match.game.legal_moves(match.state, seat):
                episode.play(None)
            elif seat == self._seat:
                return
            else:
                bot = self._bots[(seat - self._seat) % match.players - 1]
                episode.play(bot(self._witnesses[seat].sight(), self._rng))


def _bots_named(bots: str | Sequence[str], game: str, seats: int) -> list[Bot]:
    names = [bots] * seats if isinstance(bots, str) else list(bots)
    if len(names) != seats:
        raise ValueError(f"bots must be one level, or a list of {seats}: one for each other seat.")
    known = {str(level): bot_for(game, level) for level in LEVELS}
    for name in names:
        if name not in known:
            raise ValueError(f"There is no bot {name!r}. The levels are {', '.join(LEVELS)}.")
    return [known[name] for name in names]
