"""Which of a trial's figures differ from the baseline's, deal by deal, and which most."""

from collections.abc import Iterator
from typing import NamedTuple

from app.features.lab.experiments.evidence import Evidence
from app.features.lab.metrics import Metric
from app.features.lab.stats import significance
from app.features.lab.stats.estimates import Estimate
from app.features.lab.stats.intervals import Values
from app.features.lab.trials.trial import Trial
from engine.options import Value


class Change(NamedTuple):
    metric: Metric
    value: Value  # of the arm that is set against the baseline
    before: Estimate
    after: Estimate
    gap: Estimate
    p_value: float
    size: float
    # The rules fix the figure on one side, as when equal decks leave no better deck.
    by_definition: bool


def all_changes(trial: Trial, evidence: Evidence) -> Iterator[Change]:
    """For each metric and arm in which any deal came out differently."""
    for metric, name, arms in trial.readings:
        baseline = arms[trial.option.default]
        for value, arm in arms.items():
            shared = min(evidence.games(arm), evidence.games(baseline))
            these, those = (evidence.values(each, name)[:shared] for each in (arm, baseline))
            if significance.unequal_pairs(these, those):
                yield Change(
                    metric,
                    value,
                    before=evidence.of(baseline, name),
                    after=evidence.of(arm, name),
                    gap=evidence.gap(arm, baseline, name),
                    p_value=significance.paired_p_value(these, those),
                    size=significance.effect_size(these, those),
                    by_definition=_is_fixed(these) or _is_fixed(those),
                )


def _is_fixed(values: Values) -> bool:
    return bool(values.min() == values.max())


def clear_changes(changes: list[Change]) -> list[Change]:
    """Those that hold although so many were looked at, the largest first."""
    passed = significance.beyond_chance([change.p_value for change in changes])
    clear = [change for index, change in enumerate(changes) if index in passed and not change.gap.holds(0)]
    return sorted(clear, key=lambda change: (change.by_definition, -change.size))
