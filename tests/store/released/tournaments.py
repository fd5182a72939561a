"""A tournament in the middle of its second round, and one that has not begun."""

from tests.support.tournaments import Evening

ORGANISERS = ("organiser", "organiser's second device")
LINKED = ("linked entrant", "linked entrant's second device")


def in_mid_round(story):
    """Pairing is by lot, so the entrants get their parts only once the second round is paired."""
    evening = Evening(story.server, entrants=0, rounds=3, title="Winter cup")
    story.ids["tournament"], story.tokens["organiser"] = evening.id, evening.organiser
    evening.tokens.append(
        evening.request("POST", "/entrants", evening.organiser, name="Olga").json()["token"]
    )
    for name in ("Pia", "Raj", "Sam", "Tom"):
        evening.enter(name)
    story.browser(ORGANISERS[1]).goes_to(f"{evening.path}/device", code=_organisers_code(evening))

    first_round = evening.start(1)
    for table in first_round:
        # The organiser wins, and so is not the one to get the next bye.
        loser = table.entrants.index(max(table.entrants))
        assert table.post("/forfeit", table.tokens[loser]).status_code == 200
    playing, over = sorted(evening.start(2), key=lambda table: 0 not in table.entrants)
    playing.play(moves=5)
    over.play()

    bye = evening.state()["byes"][-1]["entrant"]
    parts = {
        0: ORGANISERS,
        max(playing.entrants): LINKED,
        over.entrants[0]: ("finished entrant",),
        over.entrants[1]: ("forgotten entrant",),
        bye: ("entrant with a bye",),
    }
    story.tokens |= {names[0]: evening.tokens[entrant] for entrant, names in parts.items()}
    story.ids |= {"forgotten entrant": over.entrants[1], "claimed entrant": bye}
    story.browser(LINKED[0]).link(story.browser(LINKED[1]))
    story.browser("forgotten entrant").goes_to("/me/forget")
    story.browser("claimant").goes_to(f"{evening.path}/claim", entrant=bye)
    story.codes["organiser link"] = _organisers_code(evening)

    parts[over.entrants[1]] = ()
    tables = {f"round 1 table {number}": table for number, table in enumerate(first_round, 1)}
    for name, table in (tables | {"round 2 in play": playing, "round 2 finished": over}).items():
        story.keep_room(name, table.id, *(who for entrant in table.entrants for who in parts[entrant]))
    for who in (None, *(who for names in parts.values() for who in names)):
        story.ask(who, f"/api/tournaments/{evening.id}")
    story.ask("forgotten entrant", f"/api/tournaments/{evening.id}", status=401)
    story.ask(None, evening.path, ["Winter cup", "Olga"])


def _organisers_code(evening):
    return evening.laptop.post(f"{evening.path}/link").text.partition("/device#")[2][:43]


def unstarted(story):
    evening = Evening(story.server, ["Uma", "Vic"], "parachute", rounds=1, options={"rounds": 1})
    people = ("early organiser", "early entrant", "other early entrant")
    story.tokens |= zip(people, (evening.organiser, *evening.tokens), strict=True)
    story.ids["unstarted tournament"] = evening.id
    for who in (None, *people):
        story.ask(who, f"/api/tournaments/{evening.id}")
