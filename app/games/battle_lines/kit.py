"""Battle Lines as a `GameKit`."""

from app.features.daily.rules import DailyRules
from app.features.lab.catalog import LabQuestions
from app.features.replays.kit import ChartKit, ReviewKit
from app.features.tournaments.kit import TournamentRules
from app.features.watching.tv import TvBots
from app.games.battle_lines import review
from app.games.battle_lines.afterword import afterword
from app.games.battle_lines.chart import cards
from app.games.battle_lines.lab import rank_question, skill_questions, variant_questions
from app.games.battle_lines.lab.game import BATTLE_LINES
from app.games.battle_lines.lessons import COURSES
from app.games.battle_lines.presenter import BattleLinesPresenter
from app.games.battle_lines.summary import summary
from app.games.battle_lines.unseen import unseen
from app.web.game_kit import GameKit
from engine.options import Preset
from engine.refusals import Phrase

KIT = GameKit(
    game=BATTLE_LINES.rules,
    presenter=BattleLinesPresenter(),
    summary=summary,
    aid=unseen,
    afterword=afterword,
    extras=(
        BATTLE_LINES,
        COURSES,
        ChartKit(cards),
        TvBots(("hard", "normal")),
        DailyRules({"symmetric": True}, ("normal",)),
        ReviewKit(review.verdict, review.draw, review.cost, review.reason),
        TournamentRules(
            Preset(
                "symmetric",
                Phrase("Symmetric Start"),
                Phrase("Equal decks, which takes the most luck out."),
                {"symmetric": True},
            )
        ),
        LabQuestions(
            (
                skill_questions.CHOICES,
                skill_questions.SACRIFICE,
                skill_questions.INITIATIVE,
                skill_questions.SHOWING,
                variant_questions.ACES,
                variant_questions.UNTRIED,
                rank_question.RANKS,
                variant_questions.ENDINGS,
            )
        ),
    ),
)
