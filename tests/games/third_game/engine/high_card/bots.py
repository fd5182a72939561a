from engine.high_card.game import worth

from engine.search.bot_set import BotSet
from engine.search.ranking import ranked


def rank(sight, rng, effort=1):
    return ranked("the card's worth", {move: worth(move.card, sight.view.options) for move in sight.legal})


def choose(sight, rng):
    return rank(sight, rng).moves[0].move


BOTS = BotSet(easy=choose, normal=choose, search=rank)
