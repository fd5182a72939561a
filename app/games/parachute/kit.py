"""Parachute as a `GameKit`."""

from app.games.parachute import review
from app.games.parachute.chart import courtesy
from app.games.parachute.lab import courtesy_question, ruling_questions
from app.games.parachute.lab.game import PARACHUTE
from app.games.parachute.presenter import ParachutePresenter
from app.games.parachute.summary import summary
from app.rooms.daily import DailyRules
from app.web.game_kit import GameKit, ReviewKit

KIT = GameKit(
    presenter=ParachutePresenter(),
    lab=PARACHUTE,
    chart_point=courtesy,
    summary=summary,
    daily=DailyRules({"rounds": 1, "scoring": "shared", "hands": "open"}, ("normal",) * 3),
    review=ReviewKit(review.verdict, review.draw, review.cost),
    questions=(ruling_questions.RULINGS, courtesy_question.COURTESY, ruling_questions.DEAL),
)
