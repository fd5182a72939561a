"""Sends what is queued. A notice stays in the database until it is settled, so a kill loses none."""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from importlib import import_module
from typing import TYPE_CHECKING, Self

from app.clock import DAY, HOUR
from app.features.notifications import queries
from app.features.notifications.endpoints import is_allowed, origin_of
from app.features.notifications.settings import NotificationSettings
from app.features.notifications.values import Notice, Subscription
from app.features.notifications.words import title_and_body
from app.players.callers import Caller
from app.players.tokens import digest, handle_of
from app.rooms.chores import guarded
from app.web.http.rates import Allowance
from app.web.language.catalogues import ENGLISH, load_languages
from app.web.language.words import LANGUAGE
from app.web.site import Site

if TYPE_CHECKING:
    from app.features.notifications.web_push import Answer, Pusher

log = logging.getLogger("cardtable.notifications")

AT_ONCE_TO_A_SERVICE = 8
MOST_IN_A_ROUND = 32
MOST_TRIES = 70  # a failed try is put off twice, and so counts two; these last about a day
GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
WORTH_ANOTHER_TRY = (None, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS, *range(500, 600))


class Notifier:
    def __init__(self, site: Site) -> None:
        self._store, self.settings = site.store, site.settings.of(NotificationSettings)
        self._passes = site.passes
        self._allowance = Allowance(self.settings.pushes_per_hour, HOUR)
        self._pusher: Pusher | None = None
        self._making_pusher = asyncio.Lock()
        self._under_way: Counter[str] = Counter()  # by origin
        self._quiet_until: dict[str, float] = {}  # the services that have asked for a rest
        self._has_room = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        self._tasks.add(asyncio.create_task(self._keep_sending()))
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        if self._pusher:
            await self._pusher.close()

    async def pusher(self) -> "Pusher":
        async with self._making_pusher:
            if self._pusher is None:
                web_push = await asyncio.to_thread(import_module, f"{__package__}.web_push")
                key = await self._store.write(queries.private_key, web_push.new_private_key())
                self._pusher = await asyncio.to_thread(web_push.Pusher, key, self.settings.push_timeout)
        return self._pusher

    async def subscribe(self, caller: Caller, endpoint: str, p256dh: str, auth: str, site: str) -> None:
        origin = origin_of(endpoint, self.settings.push_origins)
        (await self.pusher()).require_keys(p256dh, auth)
        new = Subscription(
            id=digest(endpoint)[:32],
            player=caller.player,
            device=handle_of(caller.device),
            endpoint=endpoint,
            origin=origin,
            p256dh=p256dh,
            auth=auth,
            language=LANGUAGE.get().tag,
            site=site,
            made_at=time.time(),
        )
        await self._store.write(queries.subscribe, caller.device, new, self.settings.max_subscriptions)
        await self._store.write(queries.queue_turns_under_way, new, self.settings.notify_after)

    async def _keep_sending(self) -> None:
        while True:
            self._has_room.clear()
            await guarded(self._start_those_due, "Notifications")
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_room.wait(), self.settings.look_every)

    def _is_busy(self, origin: str) -> bool:
        is_resting = self._quiet_until.get(origin, 0) > time.time()
        return is_resting or self._under_way[origin] >= AT_ONCE_TO_A_SERVICE

    async def _start_those_due(self) -> None:
        now, busy = time.time(), list(filter(self._is_busy, {*self._under_way, *self._quiet_until}))
        found = await self._store.read(
            queries.due, now, self.settings.notify_after, busy, self._passes.current, MOST_IN_A_ROUND
        )
        # If this server dies meanwhile, the notice is due again a moment after its try must have ended.
        lease = 1.5 * self.settings.push_timeout
        for notice, to in found:
            if not self._is_busy(to.origin) and await self._store.write(
                queries.put_off, notice, time.time() + lease
            ):
                self._under_way[to.origin] += 1
                task = asyncio.create_task(self._try(notice._replace(tries=notice.tries + 1), to))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)

    async def _try(self, notice: Notice, to: Subscription) -> None:
        await guarded(partial(self._send, notice, to), "A notification")
        self._under_way -= Counter([to.origin])
        self._has_room.set()

    async def _send(self, notice: Notice, to: Subscription) -> None:
        is_wanted = notice.tries <= MOST_TRIES and is_allowed(to.origin, self.settings.push_origins)
        found = await self._store.read(queries.if_still_true, notice, to) if is_wanted else None
        if found is None:
            await self._store.write(queries.settle, notice)
        elif self.settings.rate_limits and not self._allowance.take(to.id):
            await self._store.write(queries.put_off, notice, time.time() + HOUR / 4)
        else:
            room, reader = found
            LANGUAGE.set(load_languages(self.settings.catalogues).get(to.language, ENGLISH))
            title, body = title_and_body(notice, room, reader)
            message = {"title": title, "body": body, "url": f"{to.site}/r/{room.id}"}
            lifetime = max(60, room.deadline - time.time()) if room.deadline else DAY
            topic = digest(room.id)[:32]
            await self._act_on(await (await self.pusher()).push(to, message, topic, lifetime), notice, to)

    async def _act_on(self, answer: "Answer", notice: Notice, to: Subscription) -> None:
        if answer.status in GONE:
            await self._store.write(queries.drop_subscription, to.id)
        elif answer.status in WORTH_ANOTHER_TRY:
            backoff = min(self.settings.retry_after * 2 ** (notice.tries // 2), HOUR)
            until = time.time() + max(backoff, min(answer.retry_after, DAY))
            if answer.status == HTTPStatus.TOO_MANY_REQUESTS:
                self._quiet_until[to.origin] = min(until, time.time() + 60)
            await self._store.write(queries.put_off, notice, until)
        else:
            if answer.status not in range(200, 300):
                log.warning("%s refused a notification with %s.", to.origin, answer.status)
            await self._store.write(queries.settle, notice)
