"""Battle Lines as a `LabGame`."""

from app.features.lab.game import LabGame
from app.features.lab.moot import Moot
from app.games.battle_lines.lab.costs import seconds_a_match
from app.games.battle_lines.lab.metrics import METRICS, measure
from app.games.battle_lines.lab.policies import POLICIES

_NO_SPIES, _NO_FLANKING = {"spies": [False]}, {"flanking": [False]}

_MOOT_OPTIONS = (
    Moot("max_hands", "it counts only when the deck is recycled", {"recycle": ["off"]}),
    Moot("spy_rank", "it counts only with spies", _NO_SPIES),
    Moot("flank_limit", "it counts only with flanking", _NO_FLANKING),
    *(Moot(name, "these bots never spy", among=("easy", "no-spies")) for name in ("spies", "spy_rank")),
    # Not the no-flanks style, which still plans as if it might.
    *(Moot(name, "these bots never flank", among=("easy",)) for name in ("flanking", "flank_limit")),
)
_MOOT_STYLES = (
    Moot("no-spies", "there are no spies", _NO_SPIES),
    Moot("no-flanks", "there is no flanking", _NO_FLANKING),
    Moot("ace-at-once", "there is no ace in the hole", {"ace_in_the_hole": [False]}),
    *(
        Moot(f"show-{cards}", "nobody picks which cards are face up", {"line": ["fixed"]})
        for cards in ("low", "high", "middle", "ends")
    ),
    *(
        Moot(f"show-{cards}", "it needs to pick any number of cards to show", {"line": ["fixed", "pick_two"]})
        for cards in ("none", "highest", "lowest", "all")
    ),
)

BATTLE_LINES = LabGame(
    id="battle-lines",
    usual_players=2,
    metrics=METRICS,
    measure=measure,
    policies=POLICIES,
    styles_of="normal",
    measures_skill=True,
    moot_options=_MOOT_OPTIONS,
    moot_styles=_MOOT_STYLES,
    seconds_a_match=seconds_a_match,
)
