"""After a round of Parachute: what `normal` bots make from the same deal."""

from dataclasses import replace
from statistics import fmean

from app.web.game_kit import Afterword, Work
from app.web.language.words import _
from app.web.table.words import Voice
from engine.match import Match
from engine.parachute.moves import Deal
from engine.selfplay import play_deal

TRIES = 12  # from one deal they can land 40 points apart


async def afterword(match: Match, voice: Voice, work: Work) -> Afterword:
    deal = next(entry for entry in reversed(match.log[: match.round_ended_at]) if isinstance(entry, Deal))
    ends = await work(play_deal, match.game.id, replace(match.options, rounds=1), match.players, deal, TRIES)
    return Afterword(
        _("Bots average %(points)s from this deal.", points=round(fmean(end.rounds[0].base for end in ends)))
    )
