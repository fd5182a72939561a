"""The match record: one JSON object that holds a whole match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from engine.catalog import find_game, players_wanted
from engine.entries import Entry, Json, Seat
from engine.game import AnyGame
from engine.match import Match
from engine.refusals import Malformed, Refusal, quoted

FORMAT = 1


class IllegalEntry(Refusal):
    def __init__(self, index: int, cause: Refusal) -> None:
        super().__init__(cause.code, cause.message)
        self.index = index


class CutShort(NamedTuple):
    """How a match ended that was not played out. The rules take no notice of it."""

    ending: Literal["forfeit", "abandoned"]
    winners: tuple[Seat, ...]


@dataclass(frozen=True)
class Record:
    """A record whose heading is sound. Its log is judged by `replay`."""

    game: AnyGame
    options: Any
    players: tuple[str, ...]
    log: Sequence[object]
    cut_short: CutShort | None = None

    def replay(self) -> Match:
        match = Match(self.game, self.options, len(self.players))
        for index, entry in enumerate(self.log):
            try:
                match.apply(self.game.read_entry(entry))
            except Refusal as refusal:
                raise IllegalEntry(index, refusal) from refusal
        return match

    def to_json(self) -> Json:
        ending = {"ending": cut.ending, "winners": list(cut.winners)} if (cut := self.cut_short) else {}
        return {
            "format": FORMAT,
            "game": self.game.id,
            "options": self.game.options.changed(self.options),
            "players": list(self.players),
            **ending,
            "log": list(self.log),
        }


def record_of(game: AnyGame, options: Any, players: Iterable[str], log: Iterable[Entry]) -> Record:
    return Record(game, options, tuple(players), [entry.to_json() for entry in log])


def read_record(value: object) -> Record:
    """Raises `Malformed` for what is no record at all."""
    if not isinstance(value, dict):
        raise Malformed("not_a_record", f"A record is a JSON object, not {quoted(value)}.")
    for key in ("format", "game", "players", "log"):
        if key not in value:
            raise Malformed("not_a_record", f'The record has no "{key}".')
    if type(value["format"]) is not int or value["format"] != FORMAT:
        found = quoted(value["format"])
        raise Malformed("unknown_format", f"This release reads records of format {FORMAT}, not {found}.")
    game = find_game(value["game"])
    options = game.options.read(value.get("options", {}))
    players, log = value["players"], value["log"]
    if not isinstance(players, list) or not all(isinstance(name, str) for name in players):
        raise Malformed("bad_players", '"players" must be a list of names.')
    if len(players) not in game.players:
        raise Malformed("bad_players", f"{game.title} needs {players_wanted(game)}, not {len(players)}.")
    if not isinstance(log, list):
        raise Malformed("not_a_record", f'"log" must be a list of entries, not {quoted(log)}.')
    return Record(game, options, tuple(players), log, _cut_short(value, len(players)))


def _cut_short(record: Json, players: int) -> CutShort | None:
    """Whatever else these keys hold is ignored, like any unknown key."""
    match record.get("ending"), record.get("winners"):
        case "abandoned", []:
            return CutShort("abandoned", ())
        case "forfeit", [winner] if type(winner) is int and 0 <= winner < players:
            return CutShort("forfeit", (winner,))
    return None
