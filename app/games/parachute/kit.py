"""Parachute as a `GameKit`."""

from app.features.daily.rules import DailyRules
from app.features.lab.catalog import LabQuestions
from app.features.replays.kit import ChartKit, ReviewKit
from app.features.tournaments.kit import TournamentRules
from app.games.parachute import review
from app.games.parachute.afterword import afterword
from app.games.parachute.chart import courtesy
from app.games.parachute.lab import courtesy_question, ruling_questions, sizes_question
from app.games.parachute.lab.game import PARACHUTE
from app.games.parachute.lessons import COURSES
from app.games.parachute.presenter import ParachutePresenter
from app.games.parachute.summary import summary
from app.web.game_kit import GameKit
from engine.match import Match
from engine.options import Preset
from engine.parachute.bots.forecast import ExpectedBase
from engine.refusals import Phrase


def expected_base(match: Match) -> int:
    return round(ExpectedBase(match.options).outlook(match.game.view(match.state, None)))


KIT = GameKit(
    game=PARACHUTE.rules,
    presenter=ParachutePresenter(),
    summary=summary,
    afterword=afterword,
    extras=(
        PARACHUTE,
        COURSES,
        ChartKit(courtesy),
        DailyRules({"rounds": 1, "scoring": "shared", "hands": "open"}, ("normal",) * 3),
        ReviewKit(review.verdict, review.draw, review.cost, review.reason),
        TournamentRules(
            Preset(
                "one-jump",
                Phrase("One jump"),
                Phrase("The standard rules, with one landing at each table."),
                {"rounds": 1},
            ),
            expected_base,
        ),
        LabQuestions(
            (
                ruling_questions.RULINGS,
                courtesy_question.COURTESY,
                sizes_question.SIZES,
                ruling_questions.DEAL,
            )
        ),
    ),
)
