"""What people do to a tournament. Each action returns it as it should be, or raises a refusal."""

from typing import Any, NamedTuple

from app.errors import NotAllowed, NotFound, no_token
from app.features.tournaments.people import Role, claim_of, entrants_among, vacated
from app.features.tournaments.settings import TournamentSettings
from app.features.tournaments.state import TournamentState
from app.features.tournaments.values import Claim, Entrant, EntrantId, Ruling, Tournament
from app.players.callers import Caller
from app.players.tokens import handle_of, short_number
from app.rooms.actions.lifecycle import require_known_timer
from app.rooms.keys import new_room_id
from app.rooms.names import isolated, read_name, read_title, same_name
from app.store.values import PlayerId
from engine.game import AnyGame
from engine.refusals import Malformed, Refusal

MOST_CLAIMS = 12  # the oldest gives way
RESTORED_KEPT = 20
# Those who have gone free their places, but keep their numbers until there are this many.
NUMBERS_A_PLACE = 2
MOST_POINTS = 9999


class Act(NamedTuple):
    """Who acts, on what."""

    state: TournamentState
    caller: Caller | None
    settings: TournamentSettings

    @property
    def tournament(self) -> Tournament:
        return self.state.tournament

    @property
    def role(self) -> Role:
        return self.state.role_of(self.caller)

    @property
    def player(self) -> PlayerId:
        """Raises `Unidentified` without a token."""
        if self.caller is None:
            raise no_token()
        return self.caller.player

    @property
    def own_claim(self) -> Claim | None:
        return claim_of(self.tournament, self.caller)

    def require_organiser(self) -> None:
        if self.player and not self.role.is_organiser:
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


def new_tournament(plan: Plan, organiser: PlayerId, settings: TournamentSettings) -> Tournament:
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
        organiser=organiser,
    )


def _require_rounds(rounds: int, settings: TournamentSettings) -> None:
    if not 1 <= rounds <= settings.max_rounds:
        raise Malformed(
            "bad_rounds", "A tournament can have from 1 to %(most)s rounds.", most=settings.max_rounds
        )


def enter(act: Act, typed_name: object) -> Tournament:
    """Someone who had left comes back to their own place."""
    tournament, own = act.tournament, act.role.entrant
    if own is not None and tournament.entrants[own].gone == "removed":
        raise NotAllowed("removed", "The organiser has removed you from this tournament.")
    if own is not None and not tournament.entrants[own].gone:
        return tournament
    if own is None and tournament.closed:
        raise Refusal("entry_closed", "The organiser has closed the entry.")
    if len(act.state.present) >= act.settings.max_entrants:
        raise _full(act)
    if own is not None:
        return act.amended(own, gone=None)
    require_unused_name(act, name := read_name(typed_name))
    number, entrants = _free_number(act), tournament.entrants
    return tournament._replace(
        entrants=(*entrants[:number], Entrant(name, player=act.player), *entrants[number + 1 :]),
        claims=tuple(each for each in _claims_but(tournament, act.own_claim) if each.entrant != number),
    )


def _free_number(act: Act) -> EntrantId:
    """A new one; or, when they have run out, that of someone who went without playing."""
    entrants = act.tournament.entrants
    if len(entrants) < NUMBERS_A_PLACE * act.settings.max_entrants:
        return len(entrants)
    unused = [each.entrant for each in act.state.standings if each.has_gone and not each.played]
    if not unused:
        raise _full(act)
    return min(unused, key=lambda each: (entrants[each].gone == "removed", each))


def _full(act: Act) -> Refusal:
    return Refusal(
        "tournament_full",
        "This tournament has reached its limit of %(most)s entrants.",
        most=act.settings.max_entrants,
    )


def require_unused_name(act: Act, name: str, but: EntrantId | None = None) -> None:
    played = {each.entrant for each in act.state.standings if each.played}
    for entrant, each in enumerate(act.tournament.entrants):
        is_listed = each.gone != "removed" and (each.player or entrant in played)
        if entrant != but and is_listed and same_name(each.name, name):
            raise Refusal(
                "name_taken", "%(name)s has already entered. Pick another name.", name=isolated(each.name)
            )


def withdraw(act: Act, entrant: EntrantId) -> Tournament:
    if act.player and entrant == act.role.entrant:
        return act.amended(entrant, gone=act.entrant(entrant).gone or "left")
    act.require_organiser()
    act.entrant(entrant)
    return act.amended(entrant, gone="removed")


def readmit(act: Act, entrant: EntrantId) -> Tournament:
    act.require_organiser()
    if act.entrant(entrant).player is None:
        raise _gone_for_good()
    require_unused_name(act, act.entrant(entrant).name, but=entrant)
    if len(act.state.present) >= act.settings.max_entrants:
        raise _full(act)
    return act.amended(entrant, gone=None)


def rename(act: Act, entrant: EntrantId, typed_name: object) -> Tournament:
    act.require_organiser()
    act.entrant(entrant)
    require_unused_name(act, name := read_name(typed_name), but=entrant)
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


def take_up_bye(act: Act) -> Tournament:
    tournament = act.tournament
    if not act.state.is_missing_a_bye(act.role.entrant):
        return tournament
    *earlier, bye = tournament.byes
    return tournament._replace(byes=(*earlier, bye._replace(is_missed=False)))


def finish_early(act: Act) -> Tournament:
    act.require_organiser()
    return without_more_rounds(act)


def without_more_rounds(act: Act) -> Tournament:
    """The round that is being played becomes the last."""
    return act.tournament._replace(rounds=act.tournament.round)


def set_closed(act: Act, closed: bool) -> Tournament:
    act.require_organiser()
    return act.tournament._replace(closed=closed)


def rule(act: Act, room_id: str, points: tuple[float, ...] | None) -> Tournament:
    """With no points, the table's own result stands again."""
    act.require_organiser()
    if points and max(map(abs, points)) > MOST_POINTS:
        raise Malformed("bad_points", "A table can give at most %(most)s points.", most=MOST_POINTS)
    others = tuple(each for each in act.tournament.rulings if each.room_id != room_id)
    return act.tournament._replace(rulings=(*others, Ruling(room_id, points)) if points else others)


def _gone_for_good() -> Refusal:
    return Refusal("gone_for_good", "That player has left for good.")


def _claims_but(tournament: Tournament, ended: Claim | None) -> tuple[Claim, ...]:
    return tuple(each for each in tournament.claims if each != ended)


def claim(act: Act, entrant: EntrantId) -> Tournament:
    """Also for someone who has entered again under another name."""
    if act.entrant(entrant).player is None:
        raise _gone_for_good()
    if act.role.entrant == entrant:
        raise Refusal("already_entered", "This browser already has that place.")
    # The organiser tells claims apart by their numbers.
    others = (
        each
        for each in _claims_but(act.tournament, act.own_claim)
        if short_number(each.player) != short_number(act.player)
    )
    return act.tournament._replace(claims=(*others, Claim(act.player, entrant))[-MOST_CLAIMS:])


def drop_claim(act: Act) -> Tournament:
    return act.tournament._replace(claims=_claims_but(act.tournament, act.own_claim))


def find_claim(act: Act, handle: str) -> Claim | None:
    act.require_organiser()
    return next((each for each in act.tournament.claims if handle_of(each.player) == handle), None)


def refuse_claim(act: Act, handle: str) -> Tournament:
    return act.tournament._replace(claims=_claims_but(act.tournament, find_claim(act, handle)))


def grant_claim(act: Act, granted: Claim, claimant: tuple[PlayerId, ...]) -> Tournament:
    """Its earlier holder loses the place, and the claimant any other. An organiser stays one."""
    others = [each for each in entrants_among(act.tournament, claimant) if each != granted.entrant]
    tournament = vacated(act.amended(granted.entrant, player=granted.player), others, "double")
    return tournament._replace(
        claims=_claims_but(tournament, granted),
        restored=(*tournament.restored, (tournament.round, granted.entrant))[-RESTORED_KEPT:],
    )
