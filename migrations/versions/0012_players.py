"""Players' ids in the place of tokens, and one kind of invitation.

A member or an entrant belongs to one player. Any other device that held the place has it on loan.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_ORGANISER = -1
_OWNERS = (("results", "player"), ("daily_tries", "player"), ("lab_runs", "owner"), ("play_tests", "owner"))


def _required(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def _read(query: str, **types: Any) -> Sequence[Any]:
    return op.get_bind().execute(sa.text(query).columns(**types)).all()


def _write(statement: str, rows: Iterable[dict[str, Any]]) -> None:
    if listed := list(rows):
        op.get_bind().execute(sa.text(statement), listed)


def _first_id(token: str) -> str:
    return hashlib.sha256(f"player:{token}".encode()).hexdigest()[:32]


class _People:
    """Who each token is, and all that the new tables must hold."""

    def __init__(self) -> None:
        self.linked = {row.secret_hash: row for row in _read("SELECT * FROM devices")}
        self.same_as: dict[str, str] = {row.player: row.player for row in self.linked.values()}
        self.devices = set(self.linked)
        self.loans: dict[tuple[str, str], dict[str, Any]] = {}
        for token in self.linked:
            self.id_of(token)

    def id_of(self, token: str) -> str:
        own = _first_id(token)
        self.same_as[own] = self.linked[token].player if token in self.linked else own
        return own

    def player_of(self, token: str) -> str:
        return self.same_as[self.id_of(token)]

    def lend(self, holders: Sequence[str], scope: str, since: float) -> None:
        """The first is the owner."""
        for token in holders[1:]:
            if self.player_of(token) != self.player_of(holders[0]):
                self.devices |= {holders[0], token}
                row = {"device": token, "scope": scope, "lender": self.id_of(holders[0]), "lent_at": since}
                self.loans[token, scope] = row


def upgrade() -> None:
    people = _People()
    _make_columns()
    _move_grants(people, _move_passes(people))
    for table, column in _OWNERS:
        # The ids that linked devices shared are shorter than a hash, and stay.
        tokens = _read(f"SELECT DISTINCT {column} FROM {table} WHERE length({column}) = 64")
        rows = ({"old": token, "new": people.id_of(token)} for (token,) in tokens)
        _write(f"UPDATE {table} SET {column} = :new WHERE {column} = :old", rows)
    op.execute(
        "UPDATE play_test_answers SET player = (SELECT player FROM members "
        "WHERE members.room_id = play_test_answers.room_id AND members.id = play_test_answers.member)"
    )
    for table in ("grants", "tournament_passes", "link_offers", "devices"):
        op.drop_table(table)
    _make_tables(people)


def _make_columns() -> None:
    op.add_column("members", sa.Column("player", sa.String))
    op.add_column("members", sa.Column("in_play", sa.Boolean, nullable=False, server_default=sa.true()))
    op.execute(
        "UPDATE members SET in_play = false WHERE room_id IN (SELECT id FROM rooms WHERE status = 'finished')"
    )
    op.create_index("ix_members_in_play", "members", ["player", "in_play"])
    op.add_column("play_test_answers", sa.Column("player", sa.String))
    op.create_index("ix_play_test_answers_player", "play_test_answers", ["player"])
    op.add_column("tournaments", sa.Column("organiser", sa.String))
    op.add_column("tournaments", sa.Column("heir", sa.Integer))
    op.create_table(
        "tournament_players",
        *_required(player=sa.String, tournament_id=sa.String),
        sa.PrimaryKeyConstraint("player", "tournament_id", name="pk_tournament_players"),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], "fk_tournament_players_tournament_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_tournament_players_tournament_id", "tournament_players", ["tournament_id"])


def _move_grants(people: _People, entered: dict[str, set[str]]) -> None:
    # The host of these was a token that nobody was given.
    arranged = "room_id IN (SELECT id FROM rooms WHERE purpose IN ('daily', 'tournament', 'tv'))"
    op.execute(f"DELETE FROM grants WHERE member = 1 AND {arranged}")
    op.execute(f"DELETE FROM members WHERE id = 1 AND {arranged}")
    rooms = {room.id: room for room in _read("SELECT id, occasion, changed_at FROM rooms")}
    tried_by = {room_id: {player} for room_id, player in _read("SELECT room_id, player FROM daily_tries")}
    holders = defaultdict[tuple[str, int], list[str]](list)
    # No date was kept, but the rows lie in the order that they were added.
    for grant in _read("SELECT * FROM grants WHERE expires_at IS NULL"):
        holders[grant.room_id, grant.member].append(grant.secret_hash)
    rows = []
    for (room_id, member), tokens in holders.items():
        owners = tried_by.get(room_id) or entered.get(rooms[room_id].occasion, set())
        tokens.sort(key=lambda token: owners.isdisjoint((token, people.player_of(token))))
        people.lend(tokens, f"/r/{room_id}", rooms[room_id].changed_at)
        rows.append({"room_id": room_id, "id": member, "player": people.id_of(tokens[0])})
    _write("UPDATE members SET player = :player WHERE room_id = :room_id AND id = :id", rows)


def _move_passes(people: _People) -> dict[str, set[str]]:
    """Returns the tokens that own each tournament's places."""
    entered = {}
    holders = defaultdict[tuple[str, int], list[str]](list)
    for held in _read("SELECT * FROM tournament_passes WHERE expires_at IS NULL"):
        holders[held.tournament_id, held.holder].append(held.secret_hash)
    columns = "id, entrants, claims, round, rounds, changed_at"
    for old in _read(f"SELECT {columns} FROM tournaments", entrants=sa.JSON, claims=sa.JSON):
        places = {number: holders[old.id, number] for number in range(len(old.entrants))}
        organisers = holders[old.id, _ORGANISER]
        _lend_places(people, old, organisers, places)
        entered[old.id] = {tokens[0] for tokens in places.values() if tokens}
        entrants = _entrants(people, old.entrants, places)
        claims = [
            {"player": people.id_of(each["secret_hash"]), "entrant": each["entrant"]} for each in old.claims
        ]
        row = {"id": old.id, "entrants": json.dumps(entrants), "claims": json.dumps(claims)}
        row |= _organiser(people.id_of(organisers[0]) if organisers else None, entrants, old)
        _write(
            "UPDATE tournaments SET organiser = :organiser, heir = :heir, rounds = :rounds, "
            f"entrants = {_as_json('entrants')}, claims = {_as_json('claims')} WHERE id = :id",
            [row],
        )
        involved = {row["organiser"], *(each["player"] for each in (*entrants, *claims))} - {None}
        _write(
            "INSERT INTO tournament_players VALUES (:player, :id)",
            ({"player": each, "id": old.id} for each in involved),
        )
    return entered


def _as_json(name: str) -> str:
    return f"CAST(:{name} AS json)" if op.get_bind().dialect.name == "postgresql" else f":{name}"


def _lend_places(people: _People, old: Any, organisers: list[str], places: dict[int, list[str]]) -> None:
    """A second device had the organiser's own place too, unless it had entered by itself."""
    for tokens in places.values():
        tokens.sort(key=lambda token: token not in organisers[:1])
        people.lend(tokens, f"/t/{old.id}", old.changed_at)
    entered = {tokens[0] for tokens in places.values() if tokens}
    for token in organisers[1:]:
        people.lend([organisers[0], token], f"/t/{old.id}" + "#controls" * (token in entered), old.changed_at)


def _entrants(people: _People, old: list[Any], places: dict[int, list[str]]) -> list[dict[str, Any]]:
    """One who was forgotten has left, and so has the later of two who were linked."""
    entrants, seen = [dict(each) for each in old], set[str]()
    for number in sorted(places, key=lambda number: old[number]["gone"] is not None):
        tokens = places[number]
        if tokens and people.player_of(tokens[0]) not in seen:
            seen.add(people.player_of(tokens[0]))
            entrants[number]["player"] = people.id_of(tokens[0])
        else:
            entrants[number] |= {
                "player": None,
                "gone": old[number]["gone"] or ("double" if tokens else "left"),
            }
    return entrants


def _organiser(player: str | None, entrants: list[dict[str, Any]], old: Any) -> dict[str, Any]:
    """If they were forgotten, the first entrant who is still in runs it. With none, it has no more rounds."""
    if player:
        return {"organiser": player, "heir": None, "rounds": old.rounds}
    for number, entrant in enumerate(entrants):
        if not entrant["gone"]:
            return {"organiser": entrant["player"], "heir": number, "rounds": old.rounds}
    return {"organiser": None, "heir": None, "rounds": old.round}


def _make_tables(people: _People) -> None:
    devices = op.create_table(
        "devices",
        *_required(secret_hash=sa.String, player=sa.String, agent=sa.String),
        sa.Column("linked_at", sa.Double),
        sa.Column("signed_out_at", sa.Double),
        sa.PrimaryKeyConstraint("secret_hash", name="pk_devices"),
    )
    since = {token: row.linked_at for token, row in people.linked.items()}
    op.bulk_insert(
        devices,
        [
            {"secret_hash": token, "player": people.id_of(token), "agent": "", "linked_at": since.get(token)}
            for token in people.devices
        ],
    )
    players = op.create_table(
        "players",
        *_required(id=sa.String, same_as=sa.String, forgotten=sa.Boolean),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
    )
    op.bulk_insert(
        players, [{"id": own, "same_as": now, "forgotten": False} for own, now in people.same_as.items()]
    )
    loans = op.create_table(
        "loans",
        *_required(device=sa.String, scope=sa.String, lender=sa.String, lent_at=sa.Double),
        sa.PrimaryKeyConstraint("device", "scope", name="pk_loans"),
    )
    op.bulk_insert(loans, list(people.loans.values()))
    op.create_table(
        "invitations",
        *_required(
            code_hash=sa.String, maker=sa.String, player=sa.String, scope=sa.String, expires_at=sa.Double
        ),
        sa.Column("taker", sa.String),
        sa.PrimaryKeyConstraint("code_hash", name="pk_invitations"),
    )
    indexed = {"devices": ["player"], "players": ["same_as", "forgotten"], "loans": ["scope", "lender"]}
    for table, columns in indexed.items():
        for column in columns:
            op.create_index(f"ix_{table}_{column}", table, [column])
