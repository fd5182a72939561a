"""The few values that belong to the site as a whole, by their names."""

import secrets

from sqlalchemy import Connection, select, text
from sqlmodel import Field, SQLModel

from app.store.tables import table_of


class SiteValueRow(SQLModel, table=True):
    __tablename__ = "site_values"

    name: str = Field(primary_key=True)
    value: str


site_values = table_of(SiteValueRow)
_ADD = "INSERT INTO site_values (name, value) VALUES (:name, :value) ON CONFLICT (name) DO "


def read(connection: Connection, name: str) -> str:
    """Empty if it has never been written."""
    return connection.scalar(select(site_values.c.value).where(site_values.c.name == name)) or ""


def write(connection: Connection, name: str, value: str) -> None:
    connection.execute(text(_ADD + "UPDATE SET value = :value"), {"name": name, "value": value})


def secret(connection: Connection, name: str) -> bytes:
    """Made when it is first asked for, and the same on every server."""
    connection.execute(text(_ADD + "NOTHING"), {"name": name, "value": secrets.token_hex(32)})
    return bytes.fromhex(read(connection, name))
