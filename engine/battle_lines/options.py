from dataclasses import dataclass
from typing import Literal

from engine.cards import ACE, JACK, TWO
from engine.options import Preset, choice, number, switch


@dataclass(frozen=True, slots=True)
class Options:
    symmetric: bool = switch("Symmetric Start", "One player gets the red cards and the other the black.")
    deuces_over_aces: bool = switch("Deuces over Aces", "A 2 beats an ace, and still loses to all the rest.")
    low_initiative: bool = switch(
        "Low card wins Initiative", "In the initiative, the weaker card takes both and attacks first."
    )
    line: Literal["fixed", "pick_two", "free"] = choice(
        "What's up?",
        "Which cards of a line are face up: the first and third, a half that you pick, or any that you like.",
        {"fixed": "first and third", "pick_two": "pick half", "free": "pick any"},
        meanings={
            "pick_two": "You choose which half of your line is face up.",
            "free": "You choose which cards of your line are face up: all, some or none.",
        },
    )
    recycle: Literal["off", "all_cards", "kings"] = choice(
        "Recycle the deck",
        "Won cards are shuffled back under your deck. Play for all the cards, or also win by owning all "
        "four kings after five hands.",
        {"off": "off", "all_cards": "for all the cards", "kings": "for the four kings"},
        meanings={
            "all_cards": "Won cards are shuffled back under your deck. Play for all the cards.",
            "kings": "Won cards are shuffled back under your deck. After five hands, owning all four "
            "kings wins too.",
        },
    )
    max_hands: int = number(
        "Most hands", "A recycled game ends after this many hands.", default=30, least=5, most=1000
    )
    ace_in_the_hole: bool = switch(
        "Ace in the Hole", "An ace waits under each deck. Play it once, to win an attack that you had lost."
    )
    spies: bool = switch(
        "Jacks are Spies",
        "Before you attack, a spy may look at a face-down enemy card. Another rank can take the jacks’ job.",
    )
    flanking: bool = switch("Flanking", "Two low cards may attack together, and add up.")
    short_hand: Literal["play", "skip"] = choice(
        "A last short hand",
        "When a deck has fewer than five cards, play a smaller hand or stop there.",
        {"play": "play it", "skip": "skip it"},
        meanings={"skip": "The match stops when a deck has fewer than five cards."},
    )
    spy_rank: int = number(
        "Rank that spies",
        "With spies, the rank that does it. A jack is 11, a queen 12, a king 13 and an ace 14.",
        default=JACK,
        least=TWO,
        most=ACE,
        advanced=True,
    )
    flank_limit: int = number(
        "Highest card in a flank",
        "With flanking, what counts as low. A jack is 11, a queen 12, a king 13 and an ace 14.",
        default=7,
        least=TWO,
        most=ACE,
        advanced=True,
    )


PRESETS = (
    Preset("plain", "Plain", "The basic game: five quick hands.", {}),
    Preset(
        "tactician",
        "Tactician",
        "Equal decks, flanking and deuces: less luck, and more to think about.",
        {"symmetric": True, "deuces_over_aces": True, "flanking": True, "short_hand": "skip"},
    ),
    Preset(
        "everything",
        "Every variant",
        "All eight variants at once, over at most twelve hands.",
        {
            "symmetric": True,
            "deuces_over_aces": True,
            "low_initiative": True,
            "line": "pick_two",
            "recycle": "kings",
            "max_hands": 12,
            "ace_in_the_hole": True,
            "spies": True,
            "flanking": True,
        },
    ),
)
