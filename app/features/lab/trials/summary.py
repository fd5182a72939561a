"""A result that opens with what changed most, and marks the figures that did not differ."""

from app.features.lab.experiments.evidence import Evidence
from app.features.lab.experiments.experiment import Experiment
from app.features.lab.experiments.results import outcome
from app.features.lab.plotting.charts import Chart
from app.features.lab.studies import Samples
from app.features.lab.trials.caveats import caveats_of
from app.features.lab.trials.changes import Change, all_changes, clear_changes
from app.features.lab.trials.trial import STYLE_WINS, Trial
from engine.entries import Json


def summarised(experiment: Experiment, samples: Samples) -> tuple[Json, list[list[Chart]]]:
    """As `outcome`. A trial's plots keep their places as it plays; `leading` has those to show first."""
    result, plots = outcome(experiment, samples)
    if not isinstance(experiment, Trial):
        return result, plots
    evidence = Evidence(samples)
    changes = list(all_changes(experiment, evidence))
    clear = clear_changes(changes)
    places = {chart.title: place for place, [chart] in enumerate(plots)}
    leading = [STYLE_WINS.label] * bool(experiment.style) + [change.metric.label for change in clear]
    summary = {
        "headline": _headline(experiment, changes, clear),
        "style_result": _style_result(experiment, evidence),
        "caveats": caveats_of(experiment),
        "changed": list(dict.fromkeys(change.metric.name for change in clear)),
        "leading": [places[label] for label in dict.fromkeys(leading)],
    }
    return summary | result, [[_marked(chart, experiment, clear)] for [chart] in plots]


def _headline(trial: Trial, changes: list[Change], clear: list[Change]) -> str:
    if not changes:
        return "Nothing was tested: each deal gave exactly the same figures under every set of rules."
    if not clear:
        return "No figure differed by more than chance can explain. More matches could show a small change."
    most = clear[0]
    if most.by_definition:
        return (
            "Apart from figures that the rules themselves fix, none differed by more than chance can explain."
        )
    return (
        f"{most.metric.label} changed most, from {most.before.figure} under "
        f"{trial.name_of(trial.option.default)} to {most.after.figure} under {trial.name_of(most.value)}: "
        f"a difference of {most.gap}."
    )


def _style_result(trial: Trial, evidence: Evidence) -> str | None:
    """At the baseline, and wherever else the style did best and worst."""
    if not trial.style:
        return None
    wins = {value: evidence.of(arm, STYLE_WINS.name) for value, arm in trial.arms.items()}
    others = sorted((value for value in wins if value != trial.option.default), key=lambda at: wins[at].mean)
    told = dict.fromkeys([trial.option.default, *others[:1], *others[-1:]])
    shares = " and ".join(f"{wins[value]} under {trial.name_of(value)}" for value in told)
    return f"The {trial.style} seat won {shares}. A fair share is {1 / len(trial.baseline.players):.0%}."


def _marked(chart: Chart, trial: Trial, clear: list[Change]) -> Chart:
    differing = {change.value for change in clear if change.metric.label == chart.title}
    pairs = zip(trial.arms, chart.points, strict=True)
    return chart._replace(points=[point._replace(differs=value in differing) for value, point in pairs])
