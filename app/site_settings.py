"""The settings that every site has. `app.settings` adds those of the features."""

from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from pydantic import DirectoryPath, Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

SettingsT = TypeVar("SettingsT", bound="SiteSettings")


def seconds(default: float, description: str) -> Any:
    return Field(default=default, ge=0, le=10**9, description=description)


def wanted(default: Any, description: str, **rules: Any) -> Any:
    """One that an operator is likely to want. The manual lists these apart from those for tuning."""
    return Field(default=default, description=description, json_schema_extra={"wanted": True}, **rules)


def limit(default: int, description: str) -> Any:
    return Field(default=default, ge=1, description=description)


class SiteSettings(BaseSettings):
    """Every site"""

    model_config = SettingsConfigDict(env_prefix="CARDTABLE_", frozen=True, env_ignore_empty=True)

    host: str = wanted("127.0.0.1", "The address to listen on. `0.0.0.0` is every address.")
    port: int = wanted(8000, "The port to listen on.", ge=0, le=65535)
    database: str = wanted("sqlite:///cardtable.db", "An SQLAlchemy URL.")
    public_url: str = wanted("", "Where people reach the site, with any sub-path.")
    site_name: str = wanted("Cardtable", "The name on every page.", max_length=60)
    contact: str = wanted("", "Who runs the site and how to reach them, for `/privacy`.", max_length=300)
    passcode: str = wanted("", "Asked for once on each device. Unset, anyone may come in.", repr=False)
    public_listing: bool = wanted(True, "`off` lets no room be listed or offered to strangers.")
    backup_dir: Path | None = wanted(None, "A folder for backups of an SQLite database. Unset, none is made.")
    backup_every: float = wanted(86_400, "Seconds between two backups.", gt=0, le=10**9)
    backups_kept: int = wanted(7, "Backups that are kept.", ge=1)
    retention_days: float | None = wanted(
        None, "Days until any idle room, or match without a room, is deleted. Unset, never.", gt=0
    )
    trusted_proxies: str = wanted("127.0.0.1,::1", "Whose `X-Forwarded-*` headers to believe.")
    metrics: bool = wanted(False, "`on` serves `/metrics`, for Prometheus.")
    catalogues: DirectoryPath | None = wanted(None, "A folder of `.po` files, for more languages.")

    template_cache: DirectoryPath | None = Field(
        default=None, description="A private folder for compiled templates, with which a restart is quicker."
    )

    # Pace
    bot_pace: float = seconds(1.2, "Seconds that a bot takes over a move.")
    bot_effort: float = Field(default=1.0, gt=0, le=100, description="Scales the work of a bot's search.")
    bot_workers: int = limit(2, "Processes in which hard bots search.")
    bot_timeout: float = seconds(
        20, "Seconds that a worker's job may wait, and then take. A bot then drops a level."
    )
    help_wait: float = seconds(
        12, "Seconds that a bot which asked for help, or a match over days, waits for people who are there."
    )
    round_pause: float = seconds(20, "Seconds that bots and timers wait between rounds.")
    timer_scale: float = Field(
        default=1.0, gt=0, le=100, description="Multiplies every move timer and deadline."
    )
    cheer_gap: float = seconds(1, "Seconds for which a room's cheers are gathered.")
    outlook_wait: float = seconds(2, "Seconds that a spectator's page waits for the outlook, at most.")

    # Presence
    away_after: float = seconds(5, "Seconds without a connection until a player is shown as away.")
    slow_after: float = seconds(30, "Seconds until the table shows how long it has waited for a move.")
    stand_in_after: float = seconds(30, "Seconds away until a bot may stand in.")
    idle_stand_in_after: float = seconds(120, "The same for a player who is connected but does not move.")
    abandon_after: float = seconds(
        300, "Seconds that bots play on at a table whose players are all away, times `TIMER_SCALE`."
    )
    acting_host_after: float = seconds(120, "Seconds that the host is away until a player acts as host.")
    request_presence: float = seconds(60, "Seconds for which an API request counts as being present.")
    device_link_lifetime: float = seconds(600, "Seconds for which a link for another device works.")

    # Housekeeping
    idle_room_after: float = seconds(300, "Seconds until an unused room leaves memory, at least one.")
    idle_worker_after: float = seconds(60, "Seconds until a worker process with nothing to do exits.")
    lobby_days: float = Field(
        default=7, gt=0, description="Days until an idle room that never started is deleted."
    )
    sweep_every: float = Field(default=60, gt=0, description="Seconds between two rounds of housekeeping.")
    look_every: float = Field(
        default=1, gt=0, description="Seconds between two looks for what is due in matches over days."
    )
    full_collection_every: float = Field(
        default=600, gt=0, description="Seconds between two full garbage collections, if they would be brief."
    )
    commit_gap: float = seconds(0.01, "Seconds for which a busy server gathers moves to save together.")
    database_timeout: float = seconds(3, "Seconds to wait for a locked or absent database.")
    retry_after: float = seconds(1, "Seconds until a bot or timer tries again after a refusal.")
    send_timeout: float = Field(
        default=30, gt=0, le=3600, description="Seconds until a client that stopped reading is dropped."
    )
    late_after: float = seconds(4, "Seconds on its way after which a tap from a page is not played.")
    ping_every: float = Field(
        default=20, gt=0, description="Seconds between pings on a socket, and until a poll ends."
    )
    poll_linger: float = seconds(10, "Seconds without a poll until a page that polls counts as gone.")
    heartbeat_every: float = Field(
        default=2,
        gt=0,
        description="Seconds between a server's signs of life to others on the same PostgreSQL.",
    )

    # Limits
    max_message_bytes: int = limit(4096, "The size of a socket message.")
    max_request_bytes: int = limit(65536, "The size of a request's body.")
    request_timeout: float = seconds(30, "Seconds for a request's head, and then its body, to arrive.")
    max_json_depth: int = limit(16, "The nesting of JSON.")
    max_chat_length: int = limit(300, "Characters in a chat message.")
    chat_kept: int = limit(300, "Chat messages kept for a room.")
    max_match_entries: int = limit(30_000, "Entries in a match's log.")
    max_room_members: int = limit(200, "People in a room who have sat, asked to, or written in the chat.")
    max_room_matches: int = limit(1000, "Matches in one room.")
    max_waiting: int = limit(10_000, "Sockets that may wait to be opened.")
    max_room_sockets: int = limit(2500, "Sockets for one room.")
    rate_limits: bool = Field(
        default=True, description="`off` lifts the limits for one address, socket or person, for load tests."
    )
    max_address_sockets: int = limit(300, "Sockets for one address.")
    messages_per_second: int = limit(50, "Messages a second on one socket.")
    requests_per_second: int = limit(400, "Requests a second from one address.")
    seat_requests_per_second: int = limit(100, "Requests a second by one player, past their address's limit.")
    chats_per_minute: int = limit(40, "Chat messages and phrases of table talk a minute from one person.")
    cheers_per_minute: int = limit(20, "Cheers a minute from one person.")
    rooms_per_hour: int = limit(
        300, "Rooms, links and the like made, and records uploaded, an hour by one address."
    )
    downloads_per_hour: int = limit(60, "Downloads of many matches at once, an hour from one address.")
    misses_per_minute: int = limit(120, "Look-ups a minute by one address of rooms that are not there.")
    passcode_guesses_per_minute: int = limit(20, "Wrong passcodes a minute from one address.")
    passes_per_hour: int = limit(1000, "Devices let in by the passcode, an hour from one address.")

    @field_validator("public_url")
    @classmethod
    def _is_a_site_address(cls, url: str) -> str:
        parts = urlsplit(url)
        if url and (parts.scheme not in ("http", "https") or not parts.hostname or "?" in url or "#" in url):
            raise ValueError("it should look like https://example.org/cards")
        return url.rstrip("/")

    @property
    def root(self) -> str:
        """The sub-path that every link starts with: empty, or like `/cards`."""
        return urlsplit(self.public_url).path

    @property
    def listens_everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    @property
    def local_url(self) -> str:
        """Where the server's own machine reaches it."""
        host = "localhost" if self.listens_everywhere else f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self.port}"

    def of(self, kind: type[SettingsT]) -> SettingsT:
        """The same, typed as one feature's."""
        return (
            self
            if isinstance(self, kind)
            else kind(**self.model_dump(include=set(SiteSettings.model_fields)))
        )
