"""Parachute as a `GameKit`."""

from app.games.parachute import review
from app.games.parachute.chart import courtesy
from app.games.parachute.lab import courtesy_question, ruling_questions, sizes_question
from app.games.parachute.lab.game import PARACHUTE
from app.games.parachute.presenter import ParachutePresenter
from app.games.parachute.summary import summary
from app.features.daily.service import DailyRules
from app.web.game_kit import GameKit, ReviewKit
from engine.options import Preset
from engine.refusals import Phrase

KIT = GameKit(
    presenter=ParachutePresenter(),
    lab=PARACHUTE,
    chart_point=courtesy,
    summary=summary,
    daily=DailyRules({"rounds": 1, "scoring": "shared", "hands": "open"}, ("normal",) * 3),
    review=ReviewKit(review.verdict, review.draw, review.cost, review.reason),
    for_tournaments=Preset(
        "one-jump",
        Phrase("One jump"),
        Phrase("The standard rules, with one landing at each table."),
        {"rounds": 1},
    ),
    questions=(
        ruling_questions.RULINGS,
        courtesy_question.COURTESY,
        sizes_question.SIZES,
        ruling_questions.DEAL,
    ),
)
