"""Parachute as a `GameKit`."""

from app.games.parachute.chart import courtesy
from app.games.parachute.lab import courtesy_question, ruling_questions
from app.games.parachute.lab.game import PARACHUTE
from app.games.parachute.presenter import ParachutePresenter
from app.games.parachute.summary import summary
from app.web.game_kit import GameKit

KIT = GameKit(
    presenter=ParachutePresenter(),
    lab=PARACHUTE,
    chart_point=courtesy,
    summary=summary,
    questions=(ruling_questions.RULINGS, courtesy_question.COURTESY, ruling_questions.DEAL),
)
