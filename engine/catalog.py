"""The engine's one list of games. Each brings its own bots."""

from engine.battle_lines.bots import BOTS as BATTLE_LINES_BOTS
from engine.battle_lines.game import BattleLines
from engine.game import AnyGame
from engine.parachute.bots import BOTS as PARACHUTE_BOTS
from engine.parachute.game import Parachute
from engine.refusals import Malformed, quoted
from engine.search.bot_set import BotSet

_ALL: list[tuple[AnyGame, BotSet]] = [
    (Parachute(), PARACHUTE_BOTS),
    (BattleLines(), BATTLE_LINES_BOTS),
]
GAMES = {game.id: game for game, _ in _ALL}
BOTS = {game.id: bots for game, bots in _ALL}
USUAL_PLAYERS = 4


def find_game(game_id: object) -> AnyGame:
    if not isinstance(game_id, str) or game_id not in GAMES:
        known = " and ".join(GAMES)
        raise Malformed("unknown_game", f"There is no game {quoted(game_id)}. The games are {known}.")
    return GAMES[game_id]


def table_size(game: AnyGame, players: object = None) -> int:
    """That number if the game can seat it, or by default the nearest to four that it can."""
    if players is None:
        return min(game.players, key=lambda size: abs(size - USUAL_PLAYERS))
    if type(players) is not int or players not in game.players:
        raise Malformed("bad_players", f"{game.title} needs {players_wanted(game)}, not {quoted(players)}.")
    return players


def players_wanted(game: AnyGame) -> str:
    least, most = game.players[0], game.players[-1]
    return f"{least} players" if least == most else f"{least} to {most} players"
