"""What people do to a tournament. Each action returns it as it should be, or raises a refusal."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from app.errors import NotAllowed, NotFound, Unidentified
from app.rooms.actions.lifecycle import require_known_timer
from app.rooms.keys import device_code_hash, device_number, new_room_id
from app.rooms.names import isolated, read_name, read_title, same_name
from app.site_settings import SiteSettings
from app.features.tournaments.values import ORGANISER, Claim, Entrant, EntrantId, Pass, Tournament
from app.features.tournaments.state import Role, TournamentState
from engine.game import AnyGame
from engine.refusals import Malformed, Refusal

MOST_CLAIMS = 12  # the oldest gives way
MOST_DEVICES = 10
RESTORED_KEPT = 20
# Those who have gone free their places, but keep their numbers.
NUMBERS_A_PLACE = 2


class Act(NamedTuple):
    """Who acts, on what."""

    state: TournamentState
    tokens: Sequence[str]  # the hashes of the player's; this device's first. Empty without a token
    settings: SiteSettings

    @property
    def tournament(self) -> Tournament:
        return self.state.tournament

    @property
    def role(self) -> Role:
        return self.state.role_of(self.tokens)

    @property
    def caller(self) -> str:
        if not self.tokens:
            raise Unidentified(
                "no_token", "That needs a token, or in a browser a cookie, and none came with it."
            )
        return self.tokens[0]

    def require_organiser(self) -> None:
        if self.caller and not self.role.is_organiser:
            raise NotAllowed("not_organiser", "Only the organiser can do that.")

    def entrant(self, entrant: EntrantId) -> Entrant:
        if not 0 <= entrant < len(self.tournament.entrants):
            raise NotFound("no_such_entrant", "Nobody has entered under that number.")
        return self.tournament.entrants[entrant]

    def amended(self, entrant: EntrantId, **fields: Any) -> Tournament:
        entrants = list(self.tournament.entrants)
        entrants[entrant] = entrants[entrant]._replace(**fields)
        return self.tournament._replace(entrants=tuple(entrants))


class Plan(NamedTuple):
    game: AnyGame
    options: Any
    rounds: int
    title: str | None
    move_seconds: int | None
    take_backs: bool = False


def new_tournament(plan: Plan, organiser: str, settings: SiteSettings) -> Tournament:
    _require_rounds(plan.rounds, settings)
    require_known_timer(plan.move_seconds)
    return Tournament(
        id=new_room_id(),
        version=1,
        game=plan.game.id,
        options=plan.game.options.changed(plan.options),
        title=read_title(plan.title) if plan.title and plan.title.strip() else "",
        rounds=plan.rounds,
        move_seconds=plan.move_seconds,
        take_backs=plan.take_backs,
        passes=(Pass(organiser, ORGANISER),),
    )


def _require_rounds(rounds: int, settings: SiteSettings) -> None:
    if not 1 <= rounds <= settings.max_rounds:
        raise Malformed(
            "bad_rounds", "A tournament can have from 1 to %(most)s rounds.", most=settings.max_rounds
        )


def enter(act: Act, typed_name: object) -> Tournament:
    """Someone who had left comes back to their own place."""
    name, tournament, own = read_name(typed_name), act.tournament, act.role.entrant
    if own is not None and tournament.entrants[own].gone == "removed":
        raise NotAllowed("removed", "The organiser has removed you from this tournament.")
    if own is not None and not tournament.entrants[own].gone:
        return tournament
    most = act.settings.max_entrants
    if len(act.state.present) >= most or (own is None and len(tournament.entrants) >= NUMBERS_A_PLACE * most):
        raise Refusal(
            "tournament_full", "This tournament has reached its limit of %(most)s entrants.", most=most
        )
    if own is not None:
        return act.amended(own, gone=None)
    _require_unused_name(act, name)
    return tournament._replace(
        entrants=(*tournament.entrants, Entrant(name)),
        passes=(*tournament.passes, Pass(act.caller, len(tournament.entrants))),
        claims=_claims_but(tournament, act.caller),
    )


def _require_unused_name(act: Act, name: str, but: EntrantId | None = None) -> None:
    for entrant, each in enumerate(act.tournament.entrants):
        if entrant != but and each.gone != "removed" and same_name(each.name, name):
            raise Refusal(
                "name_taken", "%(name)s has already entered. Pick another name.", name=isolated(each.name)
            )


def withdraw(act: Act, entrant: EntrantId) -> Tournament:
    if act.caller and entrant == act.role.entrant:
        return act.amended(entrant, gone=act.entrant(entrant).gone or "left")
    act.require_organiser()
    act.entrant(entrant)
    return act.amended(entrant, gone="removed")


def readmit(act: Act, entrant: EntrantId) -> Tournament:
    act.require_organiser()
    _require_unused_name(act, act.entrant(entrant).name, but=entrant)
    if len(act.state.present) >= (most := act.settings.max_entrants):
        raise Refusal(
            "tournament_full", "This tournament has reached its limit of %(most)s entrants.", most=most
        )
    return act.amended(entrant, gone=None)


def rename(act: Act, entrant: EntrantId, typed_name: object) -> Tournament:
    act.require_organiser()
    act.entrant(entrant)
    _require_unused_name(act, name := read_name(typed_name), but=entrant)
    return act.amended(entrant, name=name)


def add_round(act: Act, rounds_seen: int) -> Tournament:
    """A second tap has seen the same number of rounds, and adds none."""
    act.require_organiser()
    tournament = act.tournament
    if rounds_seen != tournament.rounds:
        return tournament
    rounds = (tournament.round if act.state.status == "finished" else tournament.rounds) + 1
    _require_rounds(rounds, act.settings)
    return tournament._replace(rounds=rounds, out_of_pairs=False)


def finish_early(act: Act) -> Tournament:
    """Tables that are being played are still played out."""
    act.require_organiser()
    return act.tournament._replace(rounds=act.tournament.round)


def _claims_but(tournament: Tournament, caller: str) -> tuple[Claim, ...]:
    return tuple(each for each in tournament.claims if each.secret_hash != caller)


def claim(act: Act, entrant: EntrantId) -> Tournament:
    act.entrant(entrant)
    if act.role.entrant is not None:
        raise Refusal("already_entered", "This browser already has a place in this tournament.")
    others = [
        each for each in act.tournament.claims if device_number(each.secret_hash) != device_number(act.caller)
    ]
    return act.tournament._replace(claims=(*others, Claim(act.caller, entrant))[-MOST_CLAIMS:])


def drop_claim(act: Act) -> Tournament:
    return act.tournament._replace(claims=_claims_but(act.tournament, act.caller))


def answer_claim(act: Act, shown: str, agreed: bool) -> Tournament:
    """`shown` is the start of the claimant's hash. The place's earlier passes end; an organiser stays one."""
    act.require_organiser()
    tournament = act.tournament
    found = next((each for each in tournament.claims if each.secret_hash[:16] == shown), None)
    if found is None:
        return tournament
    tournament = tournament._replace(claims=_claims_but(tournament, found.secret_hash))
    if not agreed:
        return tournament
    kept = (each for each in tournament.passes if each.holder != found.entrant)
    return tournament._replace(
        passes=(*kept, Pass(found.secret_hash, found.entrant)),
        restored=(*tournament.restored, (tournament.round, found.entrant))[-RESTORED_KEPT:],
    )


def offer_code(act: Act, code: str) -> Tournament:
    """For the organiser's other device. It carries their own place too, if they play."""
    act.require_organiser()
    kept = [each for each in act.tournament.passes if each.expires_at is None]
    if sum(each.holder == ORGANISER for each in kept) >= MOST_DEVICES:
        raise Refusal("too_many_devices", "A player can have at most %(most)s devices.", most=MOST_DEVICES)
    expires_at = time.time() + act.settings.device_link_lifetime
    holders = (each for each in (ORGANISER, act.role.entrant) if each is not None)
    offered = (Pass(device_code_hash(code), holder, expires_at) for holder in holders)
    return act.tournament._replace(passes=(*kept, *offered))


def redeem_code(act: Act, code: str) -> Tournament:
    tournament, role, code_hash = act.tournament, act.role, device_code_hash(code)
    offered = [each for each in tournament.passes if each.secret_hash == code_hash]
    if role.is_organiser:
        return tournament  # most likely this very browser has just used it
    if not offered or (offered[0].expires_at or 0) < time.time():
        raise NotAllowed(
            "bad_code", "That link has been used, or has expired. Make a new one on your other device."
        )
    new = [
        Pass(act.caller, each.holder) for each in offered if each.holder == ORGANISER or role.entrant is None
    ]
    return tournament._replace(passes=(*(each for each in tournament.passes if each not in offered), *new))
