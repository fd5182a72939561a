"""The tables that say who someone is. Only these hold a token's hash; all others hold a player's id."""

from collections.abc import Iterable

from sqlalchemy import Connection, Double, text
from sqlmodel import Field, SQLModel

from app.store.tables import table_of
from app.store.values import PlayerId


class PlayerRow(SQLModel, table=True):
    """When two players become one, both ids stay, so nothing that refers to either has to be rewritten."""

    __tablename__ = "players"

    id: str = Field(primary_key=True)
    same_as: str = Field(index=True)  # the id that the player goes by now
    forgotten: bool = Field(index=True)  # the row goes once they have left all their rooms


class DeviceRow(SQLModel, table=True):
    """A token that has been linked, lent a place or signed out. Any other needs no row."""

    __tablename__ = "devices"

    secret_hash: str = Field(primary_key=True)
    player: str = Field(index=True)
    agent: str  # its `User-Agent`, from which it gets its name
    linked_at: float | None = Field(sa_type=Double)
    signed_out_at: float | None = Field(sa_type=Double)


class LoanRow(SQLModel, table=True):
    """In this one place, the device is the lender."""

    __tablename__ = "loans"

    device: str = Field(primary_key=True)
    scope: str = Field(primary_key=True, index=True)
    lender: str = Field(index=True)
    lent_at: float = Field(sa_type=Double)


class InvitationRow(SQLModel, table=True):
    """It lasts minutes, so the table stays small."""

    __tablename__ = "invitations"

    code_hash: str = Field(primary_key=True)
    maker: str  # a device
    player: str
    scope: str  # empty for all of the player
    taker: str | None  # a device that waits for the maker to confirm
    expires_at: float = Field(sa_type=Double)


class PassRow(SQLModel, table=True):
    """A device that has given the site's passcode."""

    __tablename__ = "passes"

    device: str = Field(primary_key=True)
    handle: str = Field(index=True)
    passcode: str  # a slow hash of the one that it gave


players, devices = table_of(PlayerRow), table_of(DeviceRow)
loans, invitations = table_of(LoanRow), table_of(InvitationRow)
passes = table_of(PassRow)
ENROL = text("INSERT INTO players (id, same_as, forgotten) VALUES (:id, :id, false) ON CONFLICT DO NOTHING")


def enrol(connection: Connection, player_ids: Iterable[PlayerId]) -> None:
    """Make these players known, in the transaction that first stores something of theirs."""
    if rows := [{"id": each} for each in sorted(player_ids)]:
        connection.execute(ENROL, rows)
