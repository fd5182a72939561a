"""Making moves in a rule test."""

import pytest

from engine.refusals import IllegalMove


def play(match, *entries):
    for entry in entries:
        match.apply(entry)
    return match


def refusal(match, entry):
    """The code with which the rules refuse the entry."""
    with pytest.raises(IllegalMove) as refused:
        match.apply(entry)
    return refused.value.code


def view(match, seat=None):
    return match.game.view(match.state, seat)
