import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from app.features.lab.arms import arm
from app.features.lab.experiments.evidence import Evidence
from app.features.lab.experiments.questions import Answer, Question
from app.features.lab.experiments.report import DOCUMENT, SITE_FILES, as_markdown, study_of, write_report
from app.features.lab.plotting.charts import rows
from app.features.lab.studies import Study, play_study
from app.games import load_lab
from app.games.battle_lines.lab.policies import POLICIES
from engine.battle_lines.moves import Arrange, Attack, Deal, Spy
from engine.cards import DECK
from engine.catalog import GAMES
from engine.match import Match
from engine.parachute.moves import Ask, Assist, Lay
from engine.refusals import Refusal
from engine.sight import sight_of

ROOT = Path(__file__).parents[2]
DUEL = arm(load_lab().games["battle-lines"], "easy", "random")


def question_claiming(least_wins):
    def answer(evidence):
        wins = evidence.of(DUEL, "wins")
        return Answer("Yes.", [f"It wins {wins}."], {"easy wins enough": wins.above(least_wins)})

    def charts(evidence):
        return [rows("Duel", "Wins.", {"Easy": evidence.of(DUEL, "wins")}, 0.5)]

    return Question("duel", "Does easy win?", {DUEL: 30}, charts, answer)


def report(question, folder):
    write_report([question], play_study(study_of([question], seed=1), jobs=1), folder)
    return {path.relative_to(folder): path.read_text() for path in folder.rglob("*.*")}


def test_a_report_is_the_same_bytes_from_the_same_seed(tmp_path):
    first, second = (report(question_claiming(0.1), tmp_path / name) for name in "ab")
    assert first == second
    assert set(first) == {DOCUMENT, SITE_FILES / "duel.svg", SITE_FILES / "findings.json"}
    assert "style" not in first[SITE_FILES / "duel.svg"]


def test_a_verdict_that_the_figures_contradict_stops_the_report(tmp_path):
    with pytest.raises(Refusal, match="duel: easy wins enough"):
        report(question_claiming(0.99), tmp_path)
    assert not list(tmp_path.iterdir())


def test_every_question_reads_only_the_arms_that_it_declares():
    """Otherwise it would work in the report, where arms are shared, and fail when run alone."""
    arms = study_of(load_lab().questions.values(), seed=0).games
    # The kinds of number that a match gives follow from its size, so a cheap arm can stand in for its like.
    stand_ins = {2: DUEL} | {
        size: arm(load_lab().games["parachute"], *["easy"] * size) for size in range(3, 9)
    }
    played = play_study(Study(dict.fromkeys(stand_ins.values(), 3), 0), jobs=1)
    for question in load_lab().questions.values():
        assert question.games.keys() <= arms.keys()
        numbers = {each: played.numbers[stand_ins[len(each.players)]] for each in question.games}
        evidence = Evidence(replace(played, numbers=numbers))
        assert question.charts(evidence)
        assert question.answer(evidence).claims


def test_the_published_findings_answer_every_question_and_agree_with_the_document():
    findings = json.loads((ROOT / SITE_FILES / "findings.json").read_text())
    asked = [(question.id, question.title) for question in load_lab().questions.values()]
    assert [(answer["id"], answer["title"]) for answer in findings["answers"]] == asked
    assert findings["matches"] == study_of(load_lab().questions.values(), findings["seed"]).matches
    assert (ROOT / DOCUMENT).read_text() == as_markdown(findings)
    assert {path.stem for path in (ROOT / SITE_FILES).glob("*.svg")} == set(load_lab().questions)


def own_moves(table, kind, numbers=range(3)):
    logs = ((table.play(0, number).log, table.seating(0, number).index(0)) for number in numbers)
    return [entry for log, seat in logs for entry in log if isinstance(entry, kind) and entry.seat == seat]


@pytest.mark.parametrize(("policy", "kind"), [("refuser", Assist), ("loner", Ask)])
def test_a_parachute_style_drops_its_one_habit(policy, kind):
    assert own_moves(arm(load_lab().games["parachute"], "helper", "easy", "easy", rounds=1), kind)
    assert not own_moves(arm(load_lab().games["parachute"], policy, "easy", "easy", rounds=1), kind)


def test_the_holder_lays_far_less_than_the_helper():
    helper, holder = (
        arm(load_lab().games["parachute"], style, "easy", "easy", rounds=1) for style in ("helper", "holder")
    )
    assert len(own_moves(holder, Lay)) < len(own_moves(helper, Lay)) / 2


def test_the_abstainers_leave_their_variant_alone():
    def uses(policy):
        table = arm(load_lab().games["battle-lines"], policy, "easy", spies=True, flanking=True)
        moves = own_moves(table, Attack | Spy, range(8))
        return any(isinstance(move, Spy) for move in moves), any(len(move.slots) == 2 for move in moves)

    assert (uses("no-spies"), uses("no-flanks")) == ((False, True), (True, False))


def first_choice(policy, own, theirs, **options):
    """Seat 0's first move, with these lines and the initiative."""
    game, tops = GAMES["battle-lines"], ([*own.split(), "AS"], [*theirs.split(), "2S"])
    rest = [card for card in DECK if card not in tops[0] + tops[1]]
    match = Match(game, game.options.read(options), 2)
    match.apply(Deal(((*tops[0], *rest[:21]), (*tops[1], *rest[21:]))))
    return POLICIES[policy].bot(sight_of(match, 0), Random(0))


def test_each_sacrificer_throws_the_low_card_that_lies_its_way_up():
    lines = ("4C 3C 9C TC", "5D 8D KD 7D")
    assert first_choice("sacrifice-showing", *lines) == Attack(0, (0,), 2)
    assert first_choice("sacrifice-hidden", *lines) == Attack(0, (1,), 2)
    assert first_choice("no-sacrifice", *lines).at != 2


@pytest.mark.parametrize(
    ("policy", "up"),
    [("show-low", (1, 3)), ("show-high", (0, 2)), ("show-middle", (2, 3)), ("show-ends", (0, 1))],
)
def test_each_shower_turns_up_its_own_pair(policy, up):
    assert first_choice(policy, "KC 3C 9C 5C", "5D 8D KD 7D", line="pick_two") == Arrange(0, up)
