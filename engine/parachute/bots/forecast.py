"""The base that a round is heading for, from the turns and the reserves that it is likely still to take."""

from math import exp, log, sqrt
from statistics import NormalDist, fmean

from engine.events import Event
from engine.parachute.bots import fitted_tables
from engine.parachute.bots.counts import BESIDE, RUNG, RUNGS, counted, not_among
from engine.parachute.bots.fitted import WEIGHTS
from engine.parachute.options import Options
from engine.parachute.scoring import RESERVE_COST, base_score, ticks_after
from engine.parachute.state import HAND_SIZE, MOST_PLAYERS_FOR_ONE_DECK
from engine.parachute.view import View
from engine.search.forecast import Features, chance_from, weighed

# Equally likely fortunes, in standard deviations. The base falls in steps, so one would not do.
FORTUNES = [NormalDist().inv_cdf((step + 0.5) / 15) for step in range(15)]
SPREAD_OF_TURNS = 0.9


class ExpectedBase:
    def __init__(self, options: Options) -> None:
        self._options = options

    def follow(self, event: Event) -> None:
        """Every card that a spectator has seen is still on the table, so the view is enough."""

    def is_telling(self, players: int) -> bool:
        line = fitted_tables.WEIGHTS.get(kind_of_table(self._options, players))
        return line is None or line["slope"] > 0

    def outlook(self, view: View) -> float:
        if view.round == len(view.rounds):
            return float(view.base)
        line = fitted_tables.WEIGHTS.get(kind_of_table(self._options, len(view.seats)))
        if line is None:
            return self.at_any_table(view)
        return max(0, min(view.base, line["level"] + line["slope"] * self.at_any_table(view)))

    def at_any_table(self, view: View) -> float:
        options, described, crashes = self._options, features(view), self._options.jam == "crash"
        turns = exp(weighed(described, WEIGHTS["turns_without_a_jam" if crashes else "turns"]))
        reserves = 0 if crashes else view.jammed + exp(weighed(described, WEIGHTS["jams"]))

        def base(fortune: float) -> float:
            last_turn = view.turn.number + max(0, round(turns + fortune * SPREAD_OF_TURNS * sqrt(turns)))
            by_the_clock = base_score(
                options, ticks_after(options, last_turn, len(view.seats)), view.reserves
            )
            return max(0, by_the_clock - RESERVE_COST * reserves)

        lands = chance_from(weighed(described, WEIGHTS["no_jam"])) if crashes else 1
        return lands * fmean(map(base, FORTUNES))


def kind_of_table(options: Options, players: int) -> str:
    """The usual kinds each have a line that corrects the outlook. A flat one is the plain guess."""
    has_usual_fall = (options.clock, options.tick_cost, options.jam, options.wrap) == (
        "lap",
        10,
        "reserve",
        True,
    )
    return f"{players} {options.deal}" if has_usual_fall else ""


def features(view: View) -> Features:
    players, beside = len(view.seats), BESIDE[view.options.wrap]
    heads, to_come = counted([head.card for head in view.heads]), not_among(view, ())
    cards, held = sum(to_come), sum(each.hand_size for each in view.seats)
    fitting = [heads[below] + heads[above] for below, above in beside]
    neighbours = [to_come[below] + to_come[above] for below, above in beside]
    fits = sum(to_come[rung] for rung in RUNGS if fitting[rung]) / cards
    mover = view.seats[view.turn.seat]
    can_lay = (
        1 - (1 - fits) ** mover.hand_size
        if mover.hand is None
        else any(fitting[RUNG[card]] for card in mover.hand)
    )
    size = log(cards)
    described = {
        "one": 1,
        "heads": log(len(view.heads)),
        "share_that_fits": fits,
        "ranks_closed": sum(1 for rung in RUNGS if to_come[rung] and not fitting[rung]),
        "ranks_stranded": sum(1 for rung in RUNGS if to_come[rung] and not fitting[rung] + neighbours[rung]),
        "room_lacking": sum(max(0, to_come[rung] - fitting[rung] - neighbours[rung] / 2) for rung in RUNGS)
        / 4,
        "jammed": view.jammed,
        "asked": view.turn.asked,
        "can_lay": can_lay,
        "share_with_the_mover": mover.hand_size / cards,
        "largest_hand": log(1 + max(each.hand_size for each in view.seats)),
        "share_held": held / cards,
        "draws": log(1 + view.pile_size / HAND_SIZE),
        "players": log(players),
        "two_packs": players > MOST_PLAYERS_FOR_ONE_DECK,
        "no_wrap": not view.options.wrap,
    }
    # Each counts for more, or less, the more cards there are to lay.
    return described | {f"{name}_by_cards": value * size for name, value in described.items()}
