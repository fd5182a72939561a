"""The API for tournaments."""

from fastapi import Request

from app.rooms.keys import new_token, token_hash
from app.features.tournaments import actions
from app.features.tournaments.state import TournamentState
from app.web.api import schemas
from app.web.api.router import api_router
from app.web.http.links import site_address
from app.web.http.visits import known_bearer
from app.web.site import site_of
from app.features.tournaments.visits import TournamentVisit, make_tournament, visit_as
from engine.catalog import find_game

router = api_router()


async def _visit(request: Request, tournament_id: str) -> TournamentVisit:
    token = await known_bearer(request)
    return await visit_as(request, tournament_id, token_hash(token) if token else None)


def _described(state: TournamentState, here: TournamentVisit) -> schemas.Tournament:
    tournament, role = state.tournament, state.role_of(here.act.tokens)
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
        "standings": [
            {
                "entrant": each.entrant,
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
async def make(request: Request, body: schemas.NewTournament) -> schemas.RoomMade:
    """Make a tournament. The token is its organiser's, who has not entered."""
    game, token = find_game(body.game), await known_bearer(request) or new_token()
    plan = actions.Plan(
        game, game.options.read(body.options or {}), body.rounds, body.title, body.move_seconds
    )
    made = await make_tournament(request, plan, token_hash(token))
    return {
        "id": made.id,
        "url": f"{site_address(request, site_of(request).settings)}/t/{made.id}",
        "token": token,
    }


@router.get("/api/tournaments/{tournament_id}")
async def get_tournament(request: Request, tournament_id: str) -> schemas.Tournament:
    """How it stands, and the caller's table in this round."""
    here = await _visit(request, tournament_id)
    return _described(here.act.state, here)


@router.post("/api/tournaments/{tournament_id}/entrants", status_code=201)
async def enter(request: Request, tournament_id: str, body: schemas.NewSeat) -> schemas.Entered:
    """Enter, to play from the next round. A caller who has entered gets the same number again."""
    token = await known_bearer(request) or new_token()
    here = await visit_as(request, tournament_id, token_hash(token))
    entrant = (await here.change(actions.enter, body.name)).role_of(here.act.tokens).entrant
    assert entrant is not None
    return {"entrant": entrant, "token": token}


@router.delete("/api/tournaments/{tournament_id}/entrants/{entrant}")
async def withdraw(request: Request, tournament_id: str, entrant: int) -> schemas.Tournament:
    """Withdraw from later rounds: oneself, or as the organiser anyone."""
    here = await _visit(request, tournament_id)
    return _described(await here.change(actions.withdraw, entrant), here)


@router.post("/api/tournaments/{tournament_id}/rounds")
async def start_round(request: Request, tournament_id: str, body: schemas.NewRound) -> schemas.Tournament:
    """Start the next round. If no pairing is left, the tournament finishes instead. Organiser only."""
    here = await _visit(request, tournament_id)
    return _described(await here.start_round(body.round), here)
