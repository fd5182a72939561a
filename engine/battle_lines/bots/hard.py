"""Plays each move out against sampled hidden cards, and a rival whose habits it has watched."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from engine.battle_lines.bots import aces
from engine.battle_lines.bots.counting import recall
from engine.battle_lines.bots.guessing import guess_lines
from engine.battle_lines.bots.normal import plan_for, standing_in, troops_in
from engine.battle_lines.bots.outlook import Outlook, goal_in
from engine.battle_lines.bots.planning import Plan, Troops
from engine.battle_lines.bots.rival import Exposure, Rival, temper_in
from engine.battle_lines.bots.stakes import KNOWN, odds_of, stakes_in
from engine.battle_lines.fights import margin
from engine.battle_lines.moves import Arrange, Attack, Slot, Spy
from engine.battle_lines.state import other
from engine.battle_lines.view import View
from engine.entries import Move
from engine.search.ranking import Ranking, ranked
from engine.sight import Sight

GUESSES = 39  # three for each rank that a hidden card may have


def rank(sight: Sight, rng: Random, effort: float) -> Ranking:
    view: View = sight.view
    if view.phase == "answering":
        answers = aces.answers(view, sight.seat)
        return ranked("cards that the ace can expect to win", {move: answers[move] for move in sight.legal})
    search = _Search(sight, rng, max(1, round(GUESSES * effort)))
    values = search.arrangements(rng) if view.phase == "arranging" else search.turn()
    return ranked(search.goal.meaning, values)


class _Search:
    def __init__(self, sight: Sight, rng: Random, guesses: int) -> None:
        self._view: View = sight.view
        self._seat, self._rival, self._legal = sight.seat, other(sight.seat), sight.legal
        self._stakes, self.goal = stakes_in(self._view), goal_in(self._view, sight.seat)
        *self._earlier, self._hand = recall(self._view.options, sight.events)
        self._temper = temper_in(self._earlier, self._rival, self._stakes)
        self._standing = standing_in(self._hand)
        self._guesses = guess_lines(self._hand.lines, guesses, rng)

    def turn(self) -> dict[Move | None, float]:
        """Spying is listed first, so that it is preferred where it costs nothing."""
        plan, up = plan_for(self._hand, self._stakes), self._hand.up[self._seat]
        outlooks = self._outlooks(plan, up)
        chances = self._chances(outlooks)
        attacks = {move: troops_in(move) for move in self._legal if isinstance(move, Attack)}
        values: dict[Move | None, float] = {}
        for move in self._legal:
            if isinstance(move, Spy):
                unmasked = outlooks if move.slots[0] in up else self._outlooks(plan, up | {move.slots[0]})
                reports = self._reports(move.at, zip(unmasked, chances, strict=True))
                values[move] = sum(
                    max((self._mean(report, attack) for attack in attacks.values()), default=0.0)
                    for report in reports
                )
        for move, attack in attacks.items():
            values[move] = self._mean(zip(outlooks, chances, strict=True), attack)
        return values

    def arrangements(self, rng: Random) -> dict[Move | None, float]:
        """Each is tried against the same guesses, with the first turn going either way."""
        moves = sorted(
            (move for move in self._legal if isinstance(move, Arrange)), key=lambda move: len(move.up)
        )
        values: dict[Move | None, float] = dict.fromkeys(moves, 0.0)
        slots = range(len(self._hand.lines[self._rival]))
        shown_before = len(self._earlier[-1].up[self._rival]) if self._earlier else len(moves[0].up)
        odds = [[odds_of(candidates) for candidates in line] for line in self._hand.lines]
        for lines, times in self._guesses.items():
            seen = [list(line) for line in odds]
            for slot in rng.sample(slots, min(shown_before, len(slots))):
                seen[self._rival][slot] = KNOWN[lines[self._rival][slot]]
            plan = Plan(seen, self._stakes)
            for move in moves:
                rival = Rival(self._rival, lines, Exposure(set(move.up), set()), self._stakes)
                outlook = Outlook(plan, rival, self._temper, self.goal)
                either_way = outlook.bot_to_move(self._standing) + outlook.rival_to_move(self._standing)
                values[move] += either_way / 2 * times / sum(self._guesses.values())
        return values

    def _outlooks(self, plan: Plan, up: set[Slot]) -> list[Outlook]:
        exposure = Exposure(up, self._hand.spied_on[self._seat])
        rivals = (Rival(self._rival, lines, exposure, self._stakes) for lines in self._guesses)
        return [Outlook(plan, rival, self._temper, self.goal) for rival in rivals]

    def _chances(self, outlooks: list[Outlook]) -> list[float]:
        """A guess is likelier if it explains the attacks that the rival has made in this hand."""
        weights = [
            times * sum(outlook.rival.explains(self._hand, self._temper).values())
            for outlook, times in zip(outlooks, self._guesses.values(), strict=True)
        ]
        total = sum(weights)
        return [weight / total for weight in weights]

    def _reports(
        self, at: Slot, outlooks: Iterable[tuple[Outlook, float]]
    ) -> Iterable[list[tuple[Outlook, float]]]:
        """The outlooks, grouped by what a spy would learn: which of the bot's cards beat its target."""
        own, reports = self._hand.left(self._seat), defaultdict(list)
        for outlook, chance in outlooks:
            cards, target = outlook.rival.lines[self._seat], outlook.rival.lines[self._rival][at]
            beaten_by = tuple(slot for slot in own if margin(cards[slot], target, self._view.options) > 0)
            reports[beaten_by].append((outlook, chance))
        return reports.values()

    def _mean(self, outlooks: Iterable[tuple[Outlook, float]], attack: Troops) -> float:
        return sum([chance * outlook.after_attack(self._standing, attack) for outlook, chance in outlooks])
