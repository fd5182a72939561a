from dataclasses import dataclass
from typing import Literal

from engine.options import Preset, choice, number, switch


@dataclass(frozen=True, slots=True)
class Options:
    rounds: int = number("Rounds", "How many rounds make a match.", default=3, least=1, most=20)
    scoring: Literal["courtesy", "shared"] = choice(
        "Scoring",
        "With courtesy, help pays the helper and the asker. Shared, it pays everyone, and the table "
        "plays for one high score.",
        {"courtesy": "courtesy", "shared": "shared"},
        meanings={"shared": "Help pays everyone, and the table plays for one high score."},
    )
    clock: Literal["lap", "turn"] = choice(
        "The score falls",
        "What costs points: each time round the table, or every single turn.",
        {"lap": "each lap", "turn": "each turn"},
        meanings={"turn": "Every single turn costs points, so the fall is fast."},
    )
    wrap: bool = switch(
        "King next to ace",
        "The ranks run in a ring: queen, king, ace, 2.",
        default=True,
        when_off="A king and an ace do not fit each other.",
    )
    jam: Literal["reserve", "crash"] = choice(
        "In a jam",
        "When no card can be laid, either any card goes down on its own for 10 points, or the round is lost.",
        {"reserve": "pull the reserve", "crash": "crash"},
        warnings={"crash": "Most rounds jam, so with no reserve most will crash, and only help will score."},
        meanings={"crash": "When no card can be laid, the round is lost."},
    )
    deal: Literal["five", "all"] = choice(
        "Deal",
        "Five cards each and a pile to draw from, or the whole pack dealt out.",
        {"five": "five each", "all": "everything"},
        meanings={"all": "The whole pack is dealt out, and nobody draws."},
    )
    hands: Literal["hidden", "open"] = choice(
        "Hands",
        "Whether everyone can see everyone's cards.",
        {"hidden": "hidden", "open": "open"},
        meanings={"open": "Everyone can see everyone's cards."},
    )
    helper_points: int = number(
        "Points for helping",
        "What a card laid to help pays the helper. With shared scoring, everyone gets this.",
        default=2,
        least=0,
        most=10,
    )
    asker_points: int = number(
        "Points for being helped",
        "What a helper's card pays the player who asked.",
        default=2,
        least=0,
        most=10,
    )
    tick_cost: int = number(
        "Cost of a tick", "How far a round's points fall with each lap or turn.", default=10, least=0, most=50
    )
    holding_cost: int = number(
        "Cost of holding back",
        "What you pay for each card that fits and is still in your hand as your turn ends. Not with "
        "shared scoring.",
        default=0,
        least=0,
        most=10,
        advanced=True,
    )


PRESETS = (
    Preset("standard", "Standard", "Land together. Giving and getting help decides who wins.", {}),
    Preset(
        "all-together",
        "All together",
        "Open hands, and one score for the whole table.",
        {"scoring": "shared", "hands": "open"},
    ),
    Preset(
        "courtesy-wins",
        "Courtesy wins",
        "Holding cards back costs points, so the most helpful usually wins. Best with four players.",
        {"asker_points": 1, "holding_cost": 3},
    ),
    Preset(
        "samaritan",
        "Good Samaritan",
        "Only helping scores, so it pays to save your cards for it.",
        {"helper_points": 4, "asker_points": 0},
    ),
)
