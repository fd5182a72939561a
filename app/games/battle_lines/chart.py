"""What the chart of a Battle Lines replay counts."""

from app.features.replays.chart import ChartPoint
from app.games.battle_lines.race import race_counts
from engine.match import Match
from engine.refusals import Phrase


def cards(match: Match) -> ChartPoint:
    if match.options.recycle == "off":
        return ChartPoint(Phrase("Cards won"), match.result.scores)

    return ChartPoint(Phrase("Cards owned"), race_counts(match.game.view(match.state, None)))
