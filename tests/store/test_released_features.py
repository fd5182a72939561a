"""A released database with every feature in use opens whole and plays on, through public routes alone."""

import shutil
from functools import partial

import pytest
import sqlalchemy as sa
from alembic import command as alembic
from alembic.config import Config

from tests.support.docs import ROOT
from tests.support.players import Browser, history, play_beside_bots
from tests.support.released import AGELESS, RELEASED, STILL, answer_to, differences, kept_by
from tests.support.tables import Table, bearer, command, hear

WITH_FEATURES = [release for release in RELEASED if "answers" in kept_by(release)]


class Site:
    """A server on a released database, with its people and rooms by the names that the generator gave."""

    def __init__(self, start_server, kept, **settings):
        self.server, self.kept = start_server(**(AGELESS | settings)), kept
        self.tokens, self.ids = kept["tokens"], kept["ids"]

    def browser(self, who):
        return Browser(self.server, self.tokens[who])

    def answer(self, who, path):
        return answer_to(self.server, who and self.tokens[who], path)

    def table(self, name, *people):
        """Each of the people plays the seat that the server says is theirs."""
        table = Table.existing(self.server, self.kept["rooms"][name]["id"], None)
        tokens = (self.tokens[who] for who in people)
        table.tokens = sorted(tokens, key=lambda token: table.state(token)["seat"])
        return table

    def rooms_played(self, who):
        return [each["room"] for each in history(self.server, self.tokens[who])["matches"]]

    def tournament(self, who, name="tournament"):
        return self.answer(who, f"/api/tournaments/{self.ids[name]}")["json"]

    def start_round(self, who, number, name="tournament"):
        path, headers = f"/api/tournaments/{self.ids[name]}/rounds", bearer(self.tokens[who])
        answer = self.server.http.post(path, json={"round": number}, headers=headers)
        assert answer.status_code == 200, answer.text
        return answer.json()


@pytest.fixture(params=WITH_FEATURES, ids=lambda path: path.stem)
def release(request):
    return request.param


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.cluster)])
def open_site(request, release, tmp_path):
    # Asked for only now, so that these parameters alone decide which databases are used.
    database, start_server = map(request.getfixturevalue, ("database", "start_server"))
    assert database.startswith(request.param)
    copy = shutil.copy(release.with_suffix(".sqlite"), tmp_path / "rooms.db")
    if request.param == "postgresql":
        load_as_released(copy, database)
    return partial(Site, start_server, kept_by(release))


def load_as_released(file, url):
    """The database is left at the file's own revision, so that the server runs every later migration."""
    urls = (f"sqlite:///{file}", sa.make_url(url).set(drivername="postgresql+psycopg"))
    old, new = (sa.create_engine(each, poolclass=sa.NullPool) for each in urls)
    with old.connect() as source, new.begin() as target:
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", str(ROOT / "migrations").replace("%", "%%"))
        alembic.upgrade(config, source.scalar(sa.text("SELECT version_num FROM alembic_version")))
        found = sa.MetaData()
        found.reflect(source)
        for table in (each for each in found.sorted_tables if each.name != "alembic_version"):
            # JSON is copied as its text, which keeps a JSON null apart from an SQL one.
            columns = [
                sa.column(each.name, sa.Boolean if isinstance(each.type, sa.Boolean) else None)
                for each in table.columns
            ]
            plain = sa.table(table.name, *columns)
            if rows := source.execute(sa.select(plain)).mappings().all():
                target.execute(sa.insert(plain), rows)


def test_everyone_gets_the_answers_that_the_release_gave(open_site):
    site, faults = open_site(**STILL), []
    for kept in site.kept["answers"]:
        now, asker = site.answer(kept["who"], kept["path"]), f"{kept['who']} at {kept['path']}: "
        faults += differences(now, still_promised(site, kept, now), asker)
        text = now.get("text", "")
        faults += (f"{asker}lacks {words!r}" for words in kept.get("shows", ()) if words not in text)
        faults += (f"{asker}gives away {words!r}" for words in kept.get("hides", ()) if words in text)
    assert site.kept["answers"]
    assert not faults, "\n".join(faults)


def still_promised(site, kept, now):
    then = {name: kept[name] for name in ("status", "json", "rows") if name in kept}
    if kept["path"].startswith("/api/daily/") and now["json"]["date"] != site.ids["day"]:
        return {"status": 200}  # that day's counts are now only on its page
    if kept["path"] == f"/api/tournaments/{site.ids['tournament']}":
        for standing in then["json"].get("standings", ()):
            # The release went on pairing an entrant who was forgotten, which a later one need not do.
            if standing["entrant"] == site.ids["forgotten entrant"]:
                del standing["withdrawn"]
    return then


def test_nobody_has_a_place_that_was_not_theirs(open_site):
    site = open_site(**STILL)
    for name, room in site.kept["rooms"].items():
        for who in site.tokens.keys() - room["people"]:
            answer = site.answer(who, f"/api/rooms/{room['id']}")
            if answer["status"] == 200:
                assert (answer["json"]["seat"], answer["json"]["host"]) == (None, False), (who, name)
            else:
                assert answer["status"] in (401, 403), (who, name)


def test_the_ordinary_rooms_stand_as_they_were_left(open_site):
    site = open_site(**STILL)
    for kept in site.kept["plain_rooms"]:
        table = Table.existing(site.server, kept["id"], kept["host"], kept["tokens"])
        assert (
            list(differences([table.state(token) for token in (None, *table.tokens)], kept["states"])) == []
        )


def test_a_linked_device_finishes_matches_that_it_had_never_seen(open_site):
    site = open_site()
    for name in ("unvisited by the laptop", "left by the tablet"):
        table = site.table(name, "laptop", "rival")
        assert table.play()["ending"] == "played"
        assert [site.rooms_played(who)[0] for who in ("phone", "laptop", "rival")] == [table.id] * 3
    assert site.browser("tablet").matches() == []


def test_a_lent_seat_finishes_its_match_and_gives_nothing_more(open_site):
    site = open_site()
    before = {who: site.rooms_played(who) for who in ("lender", "borrower")}
    lent, kept_back = (
        site.table("lent and in play", "borrower", "neighbour"),
        site.table("lender's own", "lender", "neighbour"),
    )
    assert [table.play()["ending"] for table in (lent, kept_back)] == ["played", "played"]
    assert site.rooms_played("lender") == [kept_back.id, lent.id, *before["lender"]]
    assert site.rooms_played("borrower") == before["borrower"]


def test_a_seatless_host_deals_in_whoever_was_waiting(open_site):
    site = open_site()
    table = site.table("gallery", "kit", "lou", "max")
    table.host = site.tokens["seatless host"]
    assert command(table, site.tokens["chatter"], "say", text="Still here") is None
    assert table.play()["ending"] == "played"
    table.start()
    state = table.state(site.tokens["queuer"])
    assert (state["players"], state["seat"]) == (["Kit", "Lou", "Max", "Quinn"], 3)


def test_a_daily_deal_is_finished_and_counts_for_the_day_on_which_it_began(open_site):
    site = open_site()
    table = site.table("daily in play", "daily beginner")
    state = play_beside_bots(table)
    assert (state["ending"], site.rooms_played("daily beginner")) == ("played", [table.id])
    for who in ("daily beginner", "daily finisher"):
        assert " of 2" in site.answer(who, f"/daily?day={site.ids['day']}")["text"]


def test_the_tvs_bots_play_on(open_site):
    table = open_site().table("tv")
    before = table.state()
    with table.socket() as socket:
        after = hear(socket, lambda state: state["seq"] != before["seq"])
    assert (before["status"], after["match"]) == ("playing", before["match"])
    assert after["seq"] > before["seq"]


def test_a_play_test_takes_more_answers_and_the_room_of_a_deleted_one_still_plays(open_site):
    site = open_site()
    answers = partial(site.answer, "designer", f"{site.ids['play-test']}/answers.csv")
    assert sorted(row["answer"] for row in answers()["rows"]) == ["2", "4"]
    waiting, orphan = (
        site.table("play-test lobby", "waiting tester"),
        site.table("play-test deleted", "orphaned tester"),
    )
    for table in (waiting, orphan):
        table.host = table.tokens[0]
        table.sit("Newcomer")
        table.start()
        assert table.play()["ending"] == "played"
    site.browser("waiting tester").goes_to(f"/r/{waiting.id}/answer", rating=5, line="Worth the wait")
    site.browser("second tester").goes_to(f"/r/{site.table('play-test played').id}/answer", rating=3)
    rows = answers()["rows"]
    assert sorted((row["table"], row["answer"]) for row in rows) == [("1", "3"), ("1", "4"), ("2", "5")]
    assert {row["rules"] for row in rows} == {"first", "second"}


def test_a_tournament_is_finished_from_second_devices_and_with_a_place_given_back(open_site):
    site, organiser = open_site(), "organiser's second device"
    path, laptop = f"/t/{site.ids['tournament']}", site.browser(organiser)
    laptop.goes_to(f"{path}/claims", give=laptop.page(path).find(attrs={"name": "give"})["value"])
    assert site.tournament("claimant")["entrant"] == site.ids["claimed entrant"]
    assert site.tournament("entrant with a bye").get("entrant") is None

    playing = site.table("round 2 in play", organiser, "linked entrant's second device")
    assert playing.play()["ending"] == "played"
    assert site.tournament(None)["status"] == "between"
    assert site.start_round(organiser, 3)["status"] == "playing"
    for who in ("claimant", "finished entrant", "linked entrant's second device", organiser):
        if room_id := site.tournament(who)["room"]:
            table = Table.existing(site.server, room_id, None)
            if table.state()["status"] == "playing":
                assert table.post("/forfeit", site.tokens[who]).status_code == 200
    end = site.tournament(None)
    assert (end["status"], end["round"]) == ("finished", 3)
    assert sum(each["points"] for each in end["standings"]) == len(end["tables"]) + len(end["byes"])


def test_an_unstarted_tournament_starts_and_seats_its_entrants(open_site):
    site, name = open_site(**STILL), "unstarted tournament"
    [seating] = site.start_round("early organiser", 1, name)["tables"]
    table = Table.existing(site.server, seating["room"], None)
    seats = [table.state(site.tokens[who])["seat"] for who in ("early entrant", "other early entrant")]
    assert [seating["entrants"][seat] for seat in seats] == [0, 1]
