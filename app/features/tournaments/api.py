"""The API for tournaments."""

from fastapi import Request

from app.features.tournaments import actions, schemas
from app.features.tournaments.state import TournamentState
from app.features.tournaments.visits import Service, Visit, visit
from app.web.api.router import api_router, made
from app.web.api.schemas import Made, NewSeat
from app.web.http.door import acting_caller, acting_token, caller_of
from app.web.http.limits import address_of
from engine.catalog import find_game

router = api_router()


def _described(state: TournamentState, here: Visit) -> schemas.Tournament:
    tournament, role = state.tournament, state.role_of(here.act.caller)
    own = state.table_of(role.entrant)
    return {
        "game": tournament.game,
        "options": state.game.options.write(state.game.options.read(tournament.options)),
        "title": tournament.title,
        "move_seconds": tournament.move_seconds,
        "rounds": tournament.rounds,
        "round": tournament.round,
        "status": state.status,
        "out_of_pairs": tournament.out_of_pairs,
        "closed": tournament.closed,
        "standings": [
            {
                "entrant": each.entrant,
                "place": each.place,
                "name": each.name,
                "points": each.points,
                "tie_break": each.tie_break,
                "withdrawn": each.has_gone,
            }
            for each in state.standings
        ],
        "tables": [
            {"round": each.round, "room": each.room_id, "entrants": list(each.entrants)}
            for each in tournament.tables
        ],
        "byes": [{"round": each.round, "entrant": each.entrant} for each in tournament.byes],
        "organiser": role.is_organiser,
        "entrant": role.entrant,
        "room": own.room_id if own else None,
    }


@router.post("/api/tournaments", status_code=201)
async def make(request: Request, body: schemas.NewTournament, service: Service) -> Made:
    """Make a tournament. The token is its organiser's, who has not entered."""
    game, caller = find_game(body.game), await acting_caller(request)
    plan = actions.Plan(
        game, game.options.read(body.options or {}), body.rounds, body.title, body.move_seconds
    )
    return made(request, f"/t/{(await service.create(plan, caller.player, address_of(request))).id}")


@router.get("/api/tournaments/{tournament_id}")
async def get_tournament(request: Request, tournament_id: str, service: Service) -> schemas.Tournament:
    """How it stands, and the caller's table in this round."""
    here = await visit(request, tournament_id, await caller_of(request), service)
    return _described(here.act.state, here)


@router.post("/api/tournaments/{tournament_id}/entrants", status_code=201)
async def enter(request: Request, tournament_id: str, body: NewSeat, service: Service) -> schemas.Entered:
    """Enter, to play from the next round. A caller who has entered gets the same number again."""
    here = await visit(request, tournament_id, await acting_caller(request), service)
    entrant = (await here.change(actions.enter, body.name)).role_of(here.act.caller).entrant
    assert entrant is not None
    return {"entrant": entrant, "token": acting_token(request)}


@router.delete("/api/tournaments/{tournament_id}/entrants/{entrant}")
async def withdraw(
    request: Request, tournament_id: str, entrant: int, service: Service
) -> schemas.Tournament:
    """Withdraw from later rounds: oneself, or as the organiser anyone."""
    here = await visit(request, tournament_id, await caller_of(request), service)
    return _described(await here.change(actions.withdraw, entrant), here)


@router.post("/api/tournaments/{tournament_id}/rounds")
async def start_round(
    request: Request, tournament_id: str, body: schemas.NewRound, service: Service
) -> schemas.Tournament:
    """Start the next round. If no pairing is left, the tournament finishes instead. Organiser only."""
    here = await visit(request, tournament_id, await caller_of(request), service)
    return _described(await here.start_round(body.round), here)
