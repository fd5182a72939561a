"""War: Battle Lines as an `Encoding`."""

from app.environments.battle_lines.actions import ACTIONS, choices
from app.environments.battle_lines.observer import LAYOUT, BattleLinesObserver
from app.environments.battle_lines.picture import picture
from app.environments.battle_lines.whereabouts import FOLLOWED
from app.environments.encoding import Encoding
from engine.battle_lines.events import MatchEnded
from engine.battle_lines.view import View
from engine.catalog import GAMES
from engine.game import Result


def win_draw_or_loss(result: Result) -> tuple[int, int]:
    lead = (0 in result.winners) - (1 in result.winners)
    return lead, -lead


ENCODING = Encoding(
    game=GAMES["battle-lines"],
    version=0,
    layout=LAYOUT,
    view=View,
    events=FOLLOWED,
    observer=BattleLinesObserver,
    actions=ACTIONS,
    choices=choices,
    payoffs=win_draw_or_loss,
    paying_events=(MatchEnded,),
    picture=picture,
)
