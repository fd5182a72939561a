"""Every setting, each also a `CARDTABLE_*` environment variable."""

from typing import Any
from urllib.parse import urlsplit

from pydantic import DirectoryPath, Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from engine.refusals import Malformed, quoted


def _seconds(default: float, description: str) -> Any:
    return Field(default=default, ge=0, le=10**9, description=description)


def _limit(default: int, description: str) -> Any:
    return Field(default=default, ge=1, description=description)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CARDTABLE_", frozen=True, env_ignore_empty=True)

    host: str = Field(
        default="127.0.0.1", description="The address to listen on. `0.0.0.0` is every address."
    )
    port: int = Field(default=8000, ge=0, le=65535, description="The port to listen on.")
    database: str = Field(default="sqlite:///cardtable.db", description="An SQLAlchemy URL.")
    public_url: str = Field(default="", description="Where people reach the site, with any sub-path.")
    trusted_proxies: str = Field(
        default="127.0.0.1,::1", description="Whose `X-Forwarded-*` headers to believe."
    )
    metrics: bool = Field(default=False, description="`on` serves `/metrics`, for Prometheus.")

    catalogues: DirectoryPath | None = Field(
        default=None, description="A folder of `.po` files, for more languages."
    )

    template_cache: DirectoryPath | None = Field(
        default=None, description="A private folder for compiled templates, with which a restart is quicker."
    )

    # Pace
    bot_pace: float = _seconds(1.2, "Seconds that a bot takes over a move.")
    bot_effort: float = Field(default=1.0, gt=0, le=100, description="Scales the work of a bot's search.")
    bot_workers: int = _limit(2, "Processes in which hard bots search.")
    bot_timeout: float = _seconds(20, "Seconds until a bot's search is given up for a simpler level.")
    help_wait: float = _seconds(12, "Seconds that a bot which asked for help waits for people.")
    round_pause: float = _seconds(20, "Seconds that bots and timers wait between rounds.")
    timer_scale: float = Field(default=1.0, gt=0, le=100, description="Multiplies every room's move timer.")
    cheer_gap: float = _seconds(1, "Seconds for which a room's cheers are gathered.")
    outlook_wait: float = _seconds(2, "Seconds that a spectator's page waits for the outlook, at most.")
    watch_refresh: float = Field(default=3, gt=0, description="Seconds between two updates of `/watch`.")
    tournament_refresh: float = Field(
        default=0.5, gt=0, description="Seconds between two looks at a tournament that is being followed."
    )
    results_pause: float = _seconds(8, "Seconds until a tournament's table gives way to the standings.")
    tv_pause: float = Field(default=6, gt=0, description="Seconds until Watch TV moves on.")

    # Presence
    away_after: float = _seconds(5, "Seconds without a connection until a player is shown as away.")
    slow_after: float = _seconds(30, "Seconds until the table shows how long it has waited for a move.")
    stand_in_after: float = _seconds(30, "Seconds away until a bot may stand in.")
    idle_stand_in_after: float = _seconds(120, "The same for a player who is connected but does not move.")
    acting_host_after: float = _seconds(120, "Seconds that the host is away until a player acts as host.")
    request_presence: float = _seconds(60, "Seconds for which an API request counts as being present.")
    device_link_lifetime: float = _seconds(600, "Seconds for which a link for another device works.")

    # Housekeeping
    idle_room_after: float = _seconds(300, "Seconds until an unused room leaves memory, at least one.")
    lobby_days: float = Field(
        default=7, gt=0, description="Days until an idle room that never started is deleted."
    )
    retention_days: float | None = Field(
        default=None,
        gt=0,
        description="Days until any idle room or uploaded record is deleted. Unset, never.",
    )
    replay_cache_bytes: int = _limit(64_000_000, "Memory for replays that are kept ready.")
    sweep_every: float = Field(default=60, gt=0, description="Seconds between two rounds of housekeeping.")
    full_collection_every: float = Field(
        default=600, gt=0, description="Seconds between two full garbage collections, if they would be brief."
    )
    commit_gap: float = _seconds(0.01, "Seconds for which a busy server gathers moves to save together.")
    database_timeout: float = _seconds(3, "Seconds to wait for a locked or absent database.")
    retry_after: float = _seconds(1, "Seconds until a bot or timer tries again after a refusal.")
    send_timeout: float = Field(
        default=30, gt=0, le=3600, description="Seconds until a client that stopped reading is dropped."
    )
    late_after: float = _seconds(4, "Seconds on its way after which a tap from a page is not played.")
    ping_every: float = Field(default=20, gt=0, description="Seconds between pings on an idle socket.")
    heartbeat_every: float = Field(
        default=2,
        gt=0,
        description="Seconds between a server's signs of life to others on the same PostgreSQL.",
    )

    # The lab
    lab_max_matches: int = _limit(20_000, "Matches in one lab run, over all its arms.")
    lab_max_seconds: float = _seconds(300, "Seconds until a lab run is stopped, keeping its figures so far.")
    lab_max_queue: int = _limit(10, "Lab runs that may be waiting or running.")
    lab_niceness: int = Field(default=15, ge=0, le=19, description="How far the lab gives way to the tables.")
    lab_refresh: float = Field(
        default=1, gt=0, description="Seconds between two reports of a lab run's progress."
    )
    lab_lost_after: float = Field(
        default=30, gt=0, description="Seconds without a report until a lab run is lost."
    )

    # Limits
    max_message_bytes: int = _limit(4096, "The size of a socket message.")
    max_request_bytes: int = _limit(65536, "The size of a request's body.")
    max_record_bytes: int = _limit(2_000_000, "The size of an uploaded record.")
    request_timeout: float = _seconds(30, "Seconds for a request's head, and then its body, to arrive.")
    max_json_depth: int = _limit(16, "The nesting of JSON.")
    max_chat_length: int = _limit(300, "Characters in a chat message.")
    chat_kept: int = _limit(300, "Chat messages kept for a room.")
    max_match_entries: int = _limit(30_000, "Entries in a match's log.")
    max_review_entries: int = _limit(2000, "Entries in a match that is reviewed, or tried again.")
    max_room_members: int = _limit(200, "People in a room who have sat, asked to, or written in the chat.")
    max_room_matches: int = _limit(1000, "Matches in one room.")
    max_entrants: int = _limit(256, "Entrants in a tournament.")
    max_rounds: int = _limit(30, "Rounds in a tournament.")
    max_test_rooms: int = _limit(500, "Rooms of one play-test.")
    max_upload_bytes: int = _limit(1_000_000_000, "The stored size of all uploaded records together.")
    max_waiting: int = _limit(10_000, "Sockets that may wait to be opened.")
    max_room_sockets: int = _limit(2500, "Sockets for one room.")
    rate_limits: bool = Field(default=True, description="`off` lifts the limits below, for load tests.")
    max_address_sockets: int = _limit(300, "Sockets for one address.")
    messages_per_second: int = _limit(50, "Messages a second on one socket.")
    requests_per_second: int = _limit(400, "Requests a second from one address.")
    seat_requests_per_second: int = _limit(
        100, "Requests a second by one player, past their address's limit."
    )
    chats_per_minute: int = _limit(40, "Chat messages a minute from one person.")
    cheers_per_minute: int = _limit(20, "Cheers a minute from one person.")
    upload_bytes_per_day: int = _limit(20_000_000, "The stored size of one address's uploads in a day.")
    lab_runs_per_address: int = _limit(3, "Lab runs of one address that may be waiting or running.")
    rooms_per_hour: int = _limit(
        300, "Rooms and play-tests made, and records uploaded, an hour by one address."
    )
    advice_per_minute: int = _limit(60, "Questions to the bot in replays, a minute from one address.")
    tournaments_per_hour: int = _limit(20, "Tournaments made an hour by one address.")
    tables_per_hour: int = _limit(800, "Tournament tables started an hour by one address.")
    reviews_per_hour: int = _limit(200, "Reviews made an hour for one address.")
    downloads_per_hour: int = _limit(60, "Downloads of many matches at once, an hour from one address.")
    misses_per_minute: int = _limit(120, "Look-ups a minute by one address of rooms that are not there.")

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


def read_settings(**flags: object) -> Settings:
    """The environment's settings, overridden by the flags that were given."""
    given: dict[str, Any] = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**given)
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        name = str(fault["loc"][0])
        source = f"--{name.replace('_', '-')}" if name in given else f"CARDTABLE_{name.upper()}"
        reason = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise Malformed("bad_setting", f"{source} cannot be {quoted(fault['input'])}: {reason}.") from None
