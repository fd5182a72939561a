"""Dealing each day's cards, and keeping them from those who have not played them."""

import hmac
from random import Random

from starlette.requests import HTTPConnection

from app.errors import NotAllowed, nothing_here
from app.features.daily import queries, rules
from app.features.daily.rules import DAILY, DailyRules, Deal
from app.players.callers import Caller
from app.rooms.actions import lifecycle, seating
from app.rooms.actions.draft import Draft
from app.rooms.keys import room_id_from
from app.rooms.live import LiveRoom
from app.rooms.names import read_name
from app.server.workers import FOR_A_VISITOR
from app.store.errors import RoomExists
from app.store.values import scope_of_room
from app.web.http.door import caller_of
from app.web.site import Site, site_of
from engine.refusals import Malformed, Phrase


class DailyDeals:
    def __init__(self, site: Site) -> None:
        self._site, self._store = site, site.store
        self.rules = site.extras(DailyRules)  # by game
        self._secret = ""
        self._bots_scores: dict[Deal, int] = {}

    def deal_of(self, game_id: str, typed_day: str | None) -> Deal:
        """Raises `NotFound` or `Malformed`."""
        if self._site.game_at(game_id).id not in self.rules:
            raise nothing_here()
        return Deal(game_id, rules.read_day(typed_day))

    async def try_of(self, caller: Caller, deal: Deal) -> queries.Try | None:
        return next(iter(await self._store.read(queries.tries_at, deal, caller.ids, caller.lent_rooms)), None)

    async def _seed(self, *parts: str) -> str:
        self._secret = self._secret or await self._store.write(queries.deal_secret)
        return hmac.new(self._secret.encode(), " ".join(parts).encode(), "sha256").hexdigest()

    async def room_for(self, caller: Caller, typed_name: object, deal: Deal, address: str) -> LiveRoom:
        rooms, name = self._site.rooms, read_name(typed_name)
        if not rules.is_today_somewhere(deal.day):
            raise Malformed("bad_date", "It is not that day anywhere on earth. Check this device’s date.")
        if begun := await self.try_of(caller, deal):
            return await rooms.open(begun.room_id)
        self._site.limits.rooms.count(address)
        game, (chosen, bots) = self._site.game_at(deal.game), self.rules[deal.game]
        options = game.options.read(chosen)
        chance = Random(f"{await self._seed(*deal)}/chance")  # as `play_match` deals from that seed
        dealt = game.chance(game.start(options, 1 + len(bots)), chance)
        assert dealt is not None

        def set_up(draft: Draft) -> None:
            seating.sit(draft, caller.player, name)
            for level in bots:
                seating.seat_bot(draft, level)
            lifecycle.begin_match(draft)

        # Two requests at once, as from a double tap, make the same room.
        room_id = room_id_from(await self._seed(*deal, caller.player))
        room = lifecycle.new_room(game, options, None, [dealt.to_json()], deal.policy)
        new_room = rooms.prepare(room._replace(id=room_id, kind=DAILY), set_up)
        try:
            await self._store.write(queries.begin_try, caller.player, deal, new_room)
        except RoomExists:
            return await rooms.open(room_id)
        return rooms.adopt(new_room)

    async def hard_bots_score(self, address: str, deal: Deal) -> int:
        """From the player's seat, against the same bots. Raises `Busy`."""
        if deal not in self._bots_scores:
            args = (
                deal.game,
                self.rules[deal.game],
                deal.day,
                await self._seed(*deal),
                self._site.settings.bot_effort,
            )
            self._bots_scores[deal] = await self._site.workers.run(
                FOR_A_VISITOR, address, rules.play_from_seat_0, *args
            )
        return self._bots_scores[deal]


async def guard_secret(connection: HTTPConnection, key: str, room_id: str | None) -> None:
    """Until its day is over everywhere, a deal is for those who finished it, and a try's own player."""
    deal = Deal(*key.split())
    if deal.day < rules.days_in_progress()[0]:
        return
    if caller := await caller_of(connection):
        ids = caller.ids_at(scope_of_room(room_id) if room_id else None)
        own = await site_of(connection).store.read(queries.tries_at, deal, ids, caller.lent_rooms)
        if any(each.score is not None or each.room_id == room_id for each in own):
            return
    raise NotAllowed(
        "daily_unplayed",
        "This is today’s deal of %(game)s. Play it yourself first, and then open this link again.",
        game=Phrase(site_of(connection).game_at(deal.game).title),
    )
