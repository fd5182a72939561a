"""The deal of the day, driven through the API."""

from datetime import UTC, datetime

from app.features.daily import rules
from tests.support.tables import Table, bearer


def start_daily(server, game="battle-lines", token=None, **wanted):
    answer = server.http.post(f"/api/daily/{game}", json={"name": "Ann", **wanted}, headers=bearer(token))
    assert answer.status_code == 201, answer.text
    return Table.existing(server, answer.json()["id"], None, [answer.json()["token"]])


def on_day(monkeypatch, day, time="23:59"):
    monkeypatch.setattr(rules, "_now", lambda: datetime.fromisoformat(f"{day}T{time}").replace(tzinfo=UTC))
