"""The questions that the designers left open, in the order of the findings."""

from app.lab.battle_lines import skill_questions, variant_questions
from app.lab.experiments import Question
from app.lab.parachute import courtesy_question, ruling_questions

_ALL = (
    skill_questions.CHOICES,
    skill_questions.SACRIFICE,
    skill_questions.INITIATIVE,
    skill_questions.SHOWING,
    variant_questions.ACES,
    variant_questions.UNTRIED,
    variant_questions.ENDINGS,
    ruling_questions.RULINGS,
    courtesy_question.COURTESY,
    ruling_questions.DEAL,
)
QUESTIONS: dict[str, Question] = {question.id: question for question in _ALL}
