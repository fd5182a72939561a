import pickle

import pytest

from app.games import load_kits, load_lab
from engine.catalog import GAMES


def test_the_app_and_the_engine_list_the_same_games():
    assert load_kits().keys() == GAMES.keys()


@pytest.mark.parametrize("question", load_lab().questions.values(), ids=load_lab().questions)
def test_a_question_and_its_game_can_be_sent_to_a_worker(question):
    assert pickle.loads(pickle.dumps(question)) == question
