"""Making two devices one player, signing one out, and forgetting a player.

Each returns the rooms whose version it raised, so that those in memory can catch up.
"""

import secrets
import time
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Double, delete, func, insert, select, tuple_, update
from sqlmodel import Field, SQLModel

from app.errors import NotAllowed
from app.store import lab_runs, play_tests
from app.store.daily import tries
from app.store.devices import Player, devices, player_of
from app.store.loading import places_in_play
from app.store.results import results
from app.store.tables import grants, members, rooms, table_of
from app.store.tournament_tables import passes, tournaments
from engine.refusals import Refusal

MOST_DEVICES = 10


class LinkOfferRow(SQLModel, table=True):
    """One device's link for another, until both have agreed. It lasts minutes, so the table stays small."""

    __tablename__ = "link_offers"

    maker: str = Field(primary_key=True)
    code_hash: str
    taker: str | None
    expires_at: float = Field(sa_type=Double)


offers = table_of(LinkOfferRow)


class Holdings(NamedTuple):
    """What another device would get."""

    matches: int
    rooms: int


def holdings(connection: Connection, token: str) -> Holdings:
    player = player_of(connection, token)
    played = select(func.count()).where(results.c.player == player.id)
    in_play = select(func.count()).select_from(places_in_play(player.tokens).subquery())
    return Holdings(connection.scalar(played) or 0, connection.scalar(in_play) or 0)


def offer(connection: Connection, maker: str, code_hash: str, expires_at: float) -> None:
    """A device's new link ends its earlier one."""
    connection.execute(delete(offers).where((offers.c.maker == maker) | ~_is_live()))
    row = {"maker": maker, "code_hash": code_hash, "expires_at": expires_at}
    connection.execute(insert(offers), row)


def withdraw(connection: Connection, token: str) -> None:
    connection.execute(delete(offers).where((offers.c.maker == token) | (offers.c.taker == token)))


def _is_live() -> ColumnElement[bool]:
    return offers.c.expires_at > time.time()


class Offer(NamedTuple):
    maker: str
    taker: str | None
    expires_at: float


def offer_involving(connection: Connection, token: str) -> Offer | None:
    query = select(offers.c.maker, offers.c.taker, offers.c.expires_at).where(
        (offers.c.maker == token) | (offers.c.taker == token), _is_live()
    )
    row = connection.execute(query.order_by(offers.c.taker.is_(None))).first()
    return Offer(*row) if row else None


def take(connection: Connection, taker: str, code_hash: str) -> None:
    """The second device agrees. The first has yet to."""
    is_open = (offers.c.code_hash == code_hash) & (func.coalesce(offers.c.taker, taker) == taker) & _is_live()
    maker = connection.scalar(update(offers).where(is_open).values(taker=taker).returning(offers.c.maker))
    if maker is None:
        raise _used_up()
    _require_linkable(connection, player_of(connection, maker), player_of(connection, taker))
    others = (offers.c.maker == taker) | ((offers.c.taker == taker) & (offers.c.maker != maker))
    connection.execute(delete(offers).where(others))


def confirm(connection: Connection, maker: str, taker: str) -> Sequence[str]:
    agreed = delete(offers).where(offers.c.maker == maker, offers.c.taker == taker, _is_live())
    if not connection.execute(agreed).rowcount:
        raise _used_up()
    both = player_of(connection, maker), player_of(connection, taker)
    tokens, ids = [*both[0].tokens, *both[1].tokens], [each.id for each in both]
    # A match that ends meanwhile has to save again, and then finds the new player.
    touched = _touch(connection, grants.c.secret_hash.in_(tokens) & grants.c.in_play)
    _require_linkable(connection, *both)
    # Neither token's hash will do, since a token that is signed out is a player under its hash again.
    player, now = secrets.token_hex(16), time.time()
    connection.execute(update(devices).where(devices.c.player.in_(ids)).values(player=player))
    for new in (each for each in both if not each.linked_at):
        connection.execute(insert(devices), {"secret_hash": new.id, "player": player, "linked_at": now})
    seats = (results.c.match_id, results.c.seat)
    in_both = tuple_(*seats).in_(select(*seats).where(results.c.player == ids[0]).correlate(None))
    connection.execute(delete(results).where(results.c.player == ids[1], in_both))
    for table in (results, tries):
        connection.execute(update(table).where(table.c.player.in_(ids)).values(player=player))
    return touched


def _used_up() -> Refusal:
    return NotAllowed(
        "bad_code", "That link has been used, or has expired. Make a new one on your other device."
    )


def _require_linkable(connection: Connection, one: Player, other: Player) -> None:
    if one.id == other.id:
        raise Refusal(
            "already_linked", "This device is that player already. Open the link on your other one."
        )
    if len(one.tokens) + len(other.tokens) > MOST_DEVICES:
        raise Refusal("too_many_devices", "A player can have at most %(most)s devices.", most=MOST_DEVICES)
    first, second = (
        places_in_play(each.tokens).add_columns(members.c.seat).where(members.c.seat.is_not(None)).subquery()
        for each in (one, other)
    )
    rivals = select(first.c.id).join(second, (first.c.id == second.c.id) & (first.c.seat != second.c.seat))
    if connection.scalar(rivals.limit(1)):
        raise Refusal(
            "same_match",
            "These two devices sit at one table, and would see each other’s cards. Finish there first.",
        )


def sign_out(connection: Connection, token: str, leaving: Sequence[str]) -> Sequence[str]:
    """Those of `leaving` that are this player's lose everything. Seats and lab runs stay with the player."""
    player, touched = player_of(connection, token), list[str]()
    staying = [each for each in player.tokens if each not in leaving]
    for gone in (each for each in player.tokens if each in leaving and staying):
        held = grants.c.secret_hash == gone
        touched += _touch(connection, held)
        heir = token if token in staying else staying[0]
        _pass_grants_on(connection, gone, heir)
        _end_passes(connection, [gone], heir)
        lab_runs.pass_on(connection, gone, heir)
        play_tests.pass_on(connection, gone, heir)
        connection.execute(delete(grants).where(held))
        connection.execute(delete(devices).where(devices.c.secret_hash == gone))
        withdraw(connection, gone)
    return touched


def _pass_grants_on(connection: Connection, gone: str, heir: str) -> None:
    """A token has one grant in a room. The heir gives up theirs if it is only a spectator's."""
    held = select(grants.c.room_id).correlate(None)
    watching = select(members.c.id).where(
        members.c.room_id == grants.c.room_id,
        members.c.id == grants.c.member,
        members.c.seat.is_(None) & ~members.c.host & ~members.c.removed,
    )
    shared = grants.c.room_id.in_(held.where(grants.c.secret_hash == gone))
    connection.execute(delete(grants).where(grants.c.secret_hash == heir, shared, watching.exists()))
    lacking = grants.c.room_id.not_in(held.where(grants.c.secret_hash == heir))
    connection.execute(update(grants).where(grants.c.secret_hash == gone, lacking).values(secret_hash=heir))


def _end_passes(connection: Connection, tokens: Sequence[str], heir: str | None) -> None:
    held = passes.c.secret_hash.in_(tokens)
    concerned = tournaments.c.id.in_(select(passes.c.tournament_id).where(held))
    connection.execute(update(tournaments).where(concerned).values(version=tournaments.c.version + 1))
    if heir:
        place = (passes.c.tournament_id, passes.c.holder)
        lacking = tuple_(*place).not_in(select(*place).where(passes.c.secret_hash == heir).correlate(None))
        connection.execute(update(passes).where(held, lacking).values(secret_hash=heir))
    connection.execute(delete(passes).where(held))


def forget(connection: Connection, token: str) -> Sequence[str]:
    """The matches stay for the others, and a daily score stays in its day's counts."""
    player = player_of(connection, token)
    held = grants.c.secret_hash.in_(player.tokens)
    touched = _touch(connection, held)
    play_tests.forget(connection, player.tokens)
    connection.execute(delete(grants).where(held))
    _end_passes(connection, player.tokens, heir=None)
    lab_runs.disown(connection, player.tokens)
    connection.execute(delete(results).where(results.c.player == player.id))
    connection.execute(update(tries).where(tries.c.player == player.id).values(player=""))
    connection.execute(delete(devices).where(devices.c.player == player.id))
    for each in player.tokens:
        withdraw(connection, each)
    return touched


def _touch(connection: Connection, granted: ColumnElement[bool]) -> Sequence[str]:
    # In the order of their ids, as a commit takes them.
    wanted = select(rooms.c.id).where(rooms.c.id.in_(select(grants.c.room_id).where(granted)))
    locked = wanted.order_by(rooms.c.id).with_for_update().correlate(None)
    raising = update(rooms).where(rooms.c.id.in_(locked)).values(version=rooms.c.version + 1)
    return connection.scalars(raising.returning(rooms.c.id)).all()
