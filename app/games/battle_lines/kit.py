"""Battle Lines as a `GameKit`."""

from app.games.battle_lines import review
from app.games.battle_lines.chart import cards
from app.games.battle_lines.lab import rank_question, skill_questions, variant_questions
from app.games.battle_lines.lab.game import BATTLE_LINES
from app.games.battle_lines.presenter import BattleLinesPresenter
from app.games.battle_lines.summary import summary
from app.features.daily.service import DailyRules
from app.web.game_kit import GameKit, ReviewKit
from engine.options import Preset
from engine.refusals import Phrase

KIT = GameKit(
    presenter=BattleLinesPresenter(),
    lab=BATTLE_LINES,
    chart_point=cards,
    summary=summary,
    tv_bots=("hard", "normal"),
    daily=DailyRules({"symmetric": True}, ("normal",)),
    review=ReviewKit(review.verdict, review.draw, review.cost, review.reason),
    for_tournaments=Preset(
        "symmetric",
        Phrase("Symmetric Start"),
        Phrase("Equal decks, which takes the most luck out."),
        {"symmetric": True},
    ),
    questions=(
        skill_questions.CHOICES,
        skill_questions.SACRIFICE,
        skill_questions.INITIATIVE,
        skill_questions.SHOWING,
        variant_questions.ACES,
        variant_questions.UNTRIED,
        rank_question.RANKS,
        variant_questions.ENDINGS,
    ),
)
