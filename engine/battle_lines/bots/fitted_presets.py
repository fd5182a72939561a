"""The outlook's weights, as scripts/fit_outlook.py wrote them."""

WEIGHTS: dict[str, dict[str, float]] = {
    "everything": {
        "lead": 0.64321,
        "at_stake": 0.52554,
        "best_play": 0.62537,
        "lines": 0.06192,
        "move": 0.66071,
        "move_in_even_lines": -0.33557,
        "decks": -0.00043,
        "hole_ace": 3.03538,
        "lead_near_the_end": -0.16169,
        "lead_eventually": -0.02929,
        "strength_soon": -0.00434,
        "strength_eventually": 0.01362,
        "aces_soon": 0.49309,
        "aces_eventually": 0.12179,
        "kings_soon": 1.63403,
        "kings_eventually": -0.02757,
        "nearly_all_kings": 1.51779,
    },
    "tactician": {
        "lead": 0.98824,
        "at_stake": 0.0,
        "best_play": 1.09884,
        "lines": 0.02811,
        "move": 0.51131,
        "move_in_even_lines": -0.05204,
        "decks": 0.19341,
        "hole_ace": 0.0,
        "lead_near_the_end": -0.15499,
    },
}
