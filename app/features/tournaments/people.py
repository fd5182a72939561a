"""Who someone is in a tournament, and what becomes of that when they are linked or forgotten."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from app.features.tournaments.values import Claim, EntrantId, Tournament, organisers_scope, scope_of
from app.players.callers import Caller, PlayerIds


class Role(NamedTuple):
    is_organiser: bool = False
    entrant: EntrantId | None = None


def entrants_among(tournament: Tournament, player_ids: PlayerIds) -> list[EntrantId]:
    return [number for number, each in enumerate(tournament.entrants) if each.player in player_ids]


def role_of(tournament: Tournament, caller: Caller | None) -> Role:
    """A place of the caller's own comes before one that was lent."""
    if caller is None:
        return Role()
    whole, organising = scope_of(tournament.id), organisers_scope(tournament.id)
    held = entrants_among(tournament, caller.ids)
    if not held and whole in caller.lent:
        held = entrants_among(tournament, caller.lent[whole])
    return Role(tournament.organiser in caller.ids_at(whole, organising), held[0] if held else None)


def claim_of(tournament: Tournament, caller: Caller | None) -> Claim | None:
    return next((each for each in tournament.claims if caller and each.player in caller.ids), None)


def vacated(
    tournament: Tournament, leaving: Collection[EntrantId], why: Literal["left", "double"]
) -> Tournament:
    """They keep their names and their points, and are nobody's places any more."""
    entrants = (
        each._replace(gone=each.gone if each.gone == "removed" else why, player=None)
        if number in leaving
        else each
        for number, each in enumerate(tournament.entrants)
    )
    return tournament._replace(entrants=tuple(entrants))


def as_one(tournament: Tournament, player_ids: PlayerIds) -> Tournament:
    """Of two places, the player keeps the earlier one that is still being paired."""
    held = sorted(
        entrants_among(tournament, player_ids), key=lambda each: tournament.entrants[each].gone is not None
    )
    claims = (each for each in tournament.claims if not (each.player in player_ids and each.entrant in held))
    return vacated(tournament, held[1:], "double")._replace(claims=tuple(claims))


def heir_of(tournament: Tournament, player_ids: PlayerIds) -> EntrantId | None:
    """Who would run it without this player: of those who are still in, the first to have entered."""
    staying = (
        number
        for number, each in enumerate(tournament.entrants)
        if each.player and each.player not in player_ids and not each.gone
    )
    return next(staying, None)


def without(tournament: Tournament, player_ids: PlayerIds) -> Tournament:
    """With no heir it has no more rounds. Tables in play are played out."""
    leaving = entrants_among(tournament, player_ids)
    claims = (
        each for each in tournament.claims if each.player not in player_ids and each.entrant not in leaving
    )
    tournament = vacated(tournament, leaving, "left")._replace(claims=tuple(claims))
    if tournament.organiser not in player_ids:
        return tournament
    if (heir := heir_of(tournament, player_ids)) is None:
        return tournament._replace(organiser=None, heir=None, rounds=tournament.round, out_of_pairs=False)
    return tournament._replace(organiser=tournament.entrants[heir].player, heir=heir)
