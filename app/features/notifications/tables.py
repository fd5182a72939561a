"""The site's key, the browsers that want to be told, and what they have yet to be told."""

from sqlalchemy import Double
from sqlmodel import Field, SQLModel

from app.store.tables import table_of


class PushKeyRow(SQLModel, table=True):
    __tablename__ = "push_keys"

    name: str = Field(primary_key=True)
    private_key: str


class SubscriptionRow(SQLModel, table=True):
    __tablename__ = "subscriptions"

    id: str = Field(primary_key=True)
    player: str = Field(index=True)
    device: str = Field(index=True)
    endpoint: str
    origin: str
    p256dh: str
    auth: str
    language: str
    site: str
    made_at: float = Field(sa_type=Double)


class OutboxRow(SQLModel, table=True):
    __tablename__ = "outbox"

    room_id: str = Field(primary_key=True, foreign_key="rooms.id", ondelete="CASCADE")
    # No foreign key, or a move could fail because another server had just dropped the subscription.
    subscription: str = Field(primary_key=True, index=True)
    occasion: str = Field(primary_key=True)
    about: str = Field(primary_key=True)
    due_at: float = Field(sa_type=Double, index=True)
    tries: int


class ReminderRow(SQLModel, table=True):
    __tablename__ = "reminders"

    room_id: str = Field(primary_key=True, foreign_key="rooms.id", ondelete="CASCADE")
    member: int = Field(primary_key=True)
    sent_at: float = Field(primary_key=True, sa_type=Double)


push_keys, subscriptions = table_of(PushKeyRow), table_of(SubscriptionRow)
outbox, reminders = table_of(OutboxRow), table_of(ReminderRow)
