"""Plays each move out against sampled hidden cards, and a rival whose habits it has watched."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random
from statistics import fmean

from engine.battle_lines.bots import aces
from engine.battle_lines.bots.counting import recall
from engine.battle_lines.bots.guessing import guess_lines
from engine.battle_lines.bots.lookahead import Lookahead, goal_in
from engine.battle_lines.bots.normal import plan_for, standing_in, troops_in
from engine.battle_lines.bots.planning import Plan, Troops
from engine.battle_lines.bots.rival import Exposure, Rival, temper_in
from engine.battle_lines.bots.stakes import KNOWN, odds_of, stakes_in
from engine.battle_lines.fights import margin
from engine.battle_lines.moves import Arrange, Attack, Slot, Spy
from engine.battle_lines.state import other
from engine.battle_lines.view import View
from engine.entries import Move
from engine.refusals import Phrase
from engine.search.ranking import Ranking, ranked
from engine.sight import Sight

GUESSES = 39  # three for each rank that a hidden card may have
ARRANGEMENTS_TRIED = 6
# In cards. Showing one tells a person more than it tells the rival that the bot imagines.
COST_OF_SHOWING = 0.25


def rank(sight: Sight, rng: Random, effort: float) -> Ranking:
    view: View = sight.view
    if view.phase == "answering":
        answers = aces.answers(view, sight.seat)
        return ranked(
            Phrase("cards that the ace can expect to win"), {move: answers[move] for move in sight.legal}
        )
    arranging = view.phase == "arranging"
    # An arrangement costs several times as much to try as an attack.
    search = _Search(sight, rng, max(1, round(GUESSES * effort / (3 if arranging else 1))))
    return ranked(search.goal.meaning, search.arrangements(rng) if arranging else search.turn())


class _Search:
    def __init__(self, sight: Sight, rng: Random, guesses: int) -> None:
        self._view: View = sight.view
        self._seat, self._rival, self._legal = sight.seat, other(sight.seat), sight.legal
        self._stakes = stakes_in(self._view)
        *self._earlier, self._hand = recall(self._view.options, sight.events)
        self._temper = temper_in(self._earlier, self._rival, self._stakes)
        self.goal = goal_in(self._view, sight.seat, self._temper)
        self._standing = standing_in(self._hand)
        self._guesses = guess_lines(self._hand.lines, guesses, rng)

    def turn(self) -> dict[Move | None, float]:
        """Spying is listed first, so that it is preferred where it costs nothing."""
        plan, up = plan_for(self._hand, self._stakes), self._hand.up[self._seat]
        lookaheads = self._lookaheads(plan, up)
        chances = self._chances(lookaheads)
        attacks = {move: troops_in(move) for move in self._legal if isinstance(move, Attack)}
        values: dict[Move | None, float] = {}
        for move in self._legal:
            if isinstance(move, Spy):
                unmasked = lookaheads if move.slots[0] in up else self._lookaheads(plan, up | {move.slots[0]})
                reports = self._reports(move.at, zip(unmasked, chances, strict=True))
                values[move] = sum(
                    max((self._mean(report, attack) for attack in attacks.values()), default=0.0)
                    for report in reports
                )
        for move, attack in attacks.items():
            values[move] = self._mean(zip(lookaheads, chances, strict=True), attack)
        return values

    def arrangements(self, rng: Random) -> dict[Move | None, float]:
        """Those that show least are tried. Any other is taken to be no better than the worst of them."""
        moves = [move for move in self._legal if isinstance(move, Arrange)]
        moves.sort(key=lambda move: len(move.up))
        plans = self._plans_once_shown(len(moves[0].up), rng)
        tried = {move: self._arrangement(move, plans) for move in moves[:ARRANGEMENTS_TRIED]}
        return {move: tried.get(move, min(tried.values())) for move in moves}

    def _plans_once_shown(self, fewest: int, rng: Random) -> list[Plan]:
        """For each guess, the plan if the rival shows as many cards as in the last hand."""
        slots = range(len(self._hand.lines[self._rival]))
        shown = min(len(slots), len(self._earlier[-1].up[self._rival]) if self._earlier else fewest)
        odds = [[odds_of(candidates) for candidates in line] for line in self._hand.lines]
        plans = []
        for lines in self._guesses:
            seen = [list(line) for line in odds]
            for slot in rng.sample(slots, shown):
                seen[self._rival][slot] = KNOWN[lines[self._rival][slot]]
            plans.append(Plan(seen, self._stakes))
        return plans

    def _arrangement(self, move: Arrange, plans: list[Plan]) -> float:
        """The first turn may go either way."""
        cost = COST_OF_SHOWING * len(move.up) if self._view.options.line == "free" else 0.0
        worths = []
        for lines, plan in zip(self._guesses, plans, strict=True):
            rival = Rival(self._rival, lines, Exposure(set(move.up), set()), self._stakes)
            lookahead = Lookahead(plan, rival, self._temper, self.goal)
            worths.append(
                fmean(go(self._standing, -cost) for go in (lookahead.bot_to_move, lookahead.rival_to_move))
            )
        return fmean(worths, list(self._guesses.values()))

    def _lookaheads(self, plan: Plan, up: set[Slot]) -> list[Lookahead]:
        exposure = Exposure(up, self._hand.spied_on[self._seat])
        rivals = (Rival(self._rival, lines, exposure, self._stakes) for lines in self._guesses)
        return [Lookahead(plan, rival, self._temper, self.goal) for rival in rivals]

    def _chances(self, lookaheads: list[Lookahead]) -> list[float]:
        """A guess is likelier if it explains the attacks that the rival has made in this hand."""
        weights = [
            times * sum(lookahead.rival.explains(self._hand, self._temper).values())
            for lookahead, times in zip(lookaheads, self._guesses.values(), strict=True)
        ]
        total = sum(weights)
        return [weight / total for weight in weights]

    def _reports(
        self, at: Slot, lookaheads: Iterable[tuple[Lookahead, float]]
    ) -> Iterable[list[tuple[Lookahead, float]]]:
        """The lookaheads, grouped by what a spy would learn: which of the bot's cards beat its target."""
        own, reports = self._hand.left(self._seat), defaultdict(list)
        for lookahead, chance in lookaheads:
            cards, target = lookahead.rival.lines[self._seat], lookahead.rival.lines[self._rival][at]
            beaten_by = tuple(slot for slot in own if margin(cards[slot], target, self._view.options) > 0)
            reports[beaten_by].append((lookahead, chance))
        return reports.values()

    def _mean(self, lookaheads: Iterable[tuple[Lookahead, float]], attack: Troops) -> float:
        return sum(
            [chance * lookahead.after_attack(self._standing, attack) for lookahead, chance in lookaheads]
        )
