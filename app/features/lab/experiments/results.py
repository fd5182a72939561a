"""An experiment's outcome as plain JSON, which is all that tables, pages and downloads need."""

from collections.abc import Sequence

from app.features.lab.experiments.evidence import Evidence
from app.features.lab.experiments.experiment import Experiment
from app.features.lab.plotting.charts import Chart
from app.features.lab.plotting.layout import size_in_points
from app.features.lab.studies import Samples
from engine.entries import Json


def outcome(experiment: Experiment, samples: Samples) -> tuple[Json, list[list[Chart]]]:
    """The result, and the charts of each of its plots."""
    evidence, arms = Evidence(samples), list(samples.study.games)
    plots = experiment.plots(evidence)
    result = {
        "title": experiment.title,
        "game": arms[0].game.id,
        "seed": samples.study.seed,
        "matches": samples.played,
        "setting": experiment.setting(evidence),
        "rules": [{"label": arm.rules, "options": arm.changed_options} for arm in samples.study.rule_sets],
        "arms": experiment.arms_json(evidence),
        "plots": [plot_json(charts) for charts in plots],
    }
    return result, plots


def plot_json(charts: Sequence[Chart]) -> Json:
    return {
        "title": "; ".join(chart.title for chart in charts),
        "size": size_in_points(charts),
        "charts": [chart.to_json() for chart in charts],
    }
