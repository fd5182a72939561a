"""Parachute as an `Encoding`."""

from operator import attrgetter

from app.environments.encoding import Encoding
from app.environments.parachute.actions import ACTIONS, choices
from app.environments.parachute.observer import LAYOUT, ParachuteObserver
from app.environments.parachute.picture import picture
from engine.catalog import GAMES
from engine.parachute.events import Assisted, RoundEnded
from engine.parachute.view import View

ENCODING = Encoding(
    game=GAMES["parachute"],
    version=0,
    layout=LAYOUT,
    view=View,
    observer=ParachuteObserver,
    actions=ACTIONS,
    choices=choices,
    payoffs=attrgetter("scores"),
    paying_events=(Assisted, RoundEnded),
    picture=picture,
)
