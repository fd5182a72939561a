"""Each game's way of showing itself."""

from app.web.presenters.battle_lines.presenter import BattleLinesPresenter
from app.web.presenters.parachute.presenter import ParachutePresenter
from app.web.scene import Presenter

PRESENTERS: dict[str, Presenter] = {"parachute": ParachutePresenter(), "battle-lines": BattleLinesPresenter()}
