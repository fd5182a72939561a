"""The PettingZoo environment.

PettingZoo's classic games get their checks from three wrappers, which would nearly double the time of a step.
So the checks are made here, with the same outcomes.
"""

from collections.abc import Iterable
from random import Random
from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.env_logger import EnvLogger

from app.environments.encoding import Observation
from app.environments.episode import Episode
from app.environments.setting import ILLEGAL_REWARD, RENDER_MODES, Setting, checked_action
from engine.entries import Json
from engine.options import Value


class CardtableEnv(AECEnv):  # type: ignore[misc]  # PettingZoo does not publish its types
    def __init__(
        self, game: str, players: int | None = None, *, render_mode: str | None = None, **options: Value
    ) -> None:
        super().__init__()
        self._setting = setting = Setting(game, players, render_mode, options)
        self.metadata = {
            "name": setting.encoding.name,
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = list(setting.agents)
        self.observation_spaces = {agent: setting.new_observation_space() for agent in setting.agents}
        self.action_spaces = {agent: setting.new_action_space() for agent in setting.agents}
        self._seats = {agent: seat for seat, agent in enumerate(setting.agents)}
        self._rng = Random()
        self._begun: Episode | None = None

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` may hold a `record` to play on from."""
        if seed is not None:
            self._rng = Random(int(seed))
        self._begun = episode = self._setting.new_episode(self._rng, options)
        assert episode.seat is not None
        self.agents = list(self._setting.agents)
        self.agent_selection = self.agents[episode.seat]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Json] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        if self.render_mode == "human":
            self.render()

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        if self._begun is None:
            EnvLogger.error_agent_iter_before_reset()
        agents: Iterable[str] = super().agent_iter(max_iter)
        return agents

    def observe(self, agent: str) -> Observation:
        return self._episode.observe(self._seats[agent])

    def step(self, action: Any) -> None:
        episode = self._episode
        if not self.agents:
            EnvLogger.warn_step_after_terminated_truncated()
            return
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        action, choices = checked_action(action, self.action_spaces[agent]), episode.choices()
        if action in choices:
            episode.play(choices[action])
            gains = episode.collect_rewards()
        else:
            EnvLogger.warn_on_illegal_move()
            episode.stop()
            gains = {self._seats[agent]: ILLEGAL_REWARD}
            self.truncations = dict.fromkeys(self.agents, True)
        self._cumulative_rewards[agent] = 0
        self.rewards = dict.fromkeys(self.agents, 0)
        if gains:
            self.rewards |= {self._setting.agents[seat]: gain for seat, gain in gains.items()}
            self._accumulate_rewards()
        if episode.seat is None:
            self.terminations = dict.fromkeys(self.agents, True)
            self._deads_step_first()
        else:
            self.agent_selection = self._setting.agents[episode.seat]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as the selected agent sees it."""
        return self._setting.render(self._episode, self._seats[self.agent_selection])

    def close(self) -> None:
        """It holds no window and no file. PettingZoo asks for this method of all that render."""

    def record(self) -> Json:
        """The match so far, which shows every card."""
        return self._episode.record(self._setting.agents)

    def bot_state(self, agent: str) -> Json:
        """The `state` that a bot of one's own would be given in that agent's seat."""
        return self._episode.bot_state(self._seats[agent])

    @property
    def _episode(self) -> Episode:
        if self._begun is None:
            raise AssertionError("reset() needs to be called first.")
        return self._begun
