"""What the chart of a Battle Lines replay counts."""

from app.games.battle_lines.presenter import owned
from app.replay.chart import ChartPoint
from engine.match import Match


def cards(match: Match) -> ChartPoint:
    if match.options.recycle == "off":
        return ChartPoint("Cards won", match.result.scores)
    view = match.game.view(match.state, None)
    return ChartPoint("Cards owned", (owned(view, 0), owned(view, 1)))
