from app.features.lab.game import LabGame
from app.features.lab.metrics import MOVES, SEAT_0_WINS, moves_in, win_share
from app.web.game_kit import GameKit
from app.web.rendering.regions import Region
from app.web.table.controls import Button, Controls, Prompt, messages
from app.web.table.scene import LogLine
from app.web.table.words import Voice
from engine.cards import card_name
from engine.catalog import GAMES

_TEMPLATE = "games/high_card/regions.html"


class HighCardPresenter:
    stage = "games/high_card/stage.html"

    def regions(self, scene):
        buttons = tuple(
            Button(f"lay-{move.card}", card_name(move.card), messages(move.to_json())) for move in scene.legal
        )
        over = Voice.of(scene).victory(scene.result.winners) if scene.result.finished else ""
        return [
            Region("caption", _TEMPLATE, "caption"),
            Region("scoreboard", _TEMPLATE, "scoreboard", scene.view.laid),
            *Controls(Prompt(over or ("Lay a card." if buttons else "Waiting.")), buttons).regions(
                scene.only
            ),
        ]

    def narrate(self, event, names, viewer, timed_out=False):
        return LogLine(f"{Voice(names, viewer).label(event.seat)} laid the {card_name(event.card)}.")

    def read_form(self, seat, form):
        return {"seat": seat, "move": "lay", "card": form.get("card")}


def measure(match):
    return {"moves": moves_in(match), "seat_0_wins": win_share(match, 0)}


KIT = GameKit(
    game=GAMES["high-card"],
    presenter=HighCardPresenter(),
    extras=[LabGame(id="high-card", usual_players=2, metrics=(MOVES, SEAT_0_WINS), measure=measure)],
)
