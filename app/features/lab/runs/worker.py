"""What the lab's worker process does for the server: play for a while, and draw what is known so far."""

from time import monotonic

from app.features.lab.experiments.experiment import Experiment
from app.features.lab.studies import FEWEST_GAMES, Samples
from engine.entries import Json

SAMPLE_REPLAYS = 4


def play_for(
    experiment: Experiment, samples: Samples | None, seconds: float
) -> tuple[Samples, Json, list[str]]:
    """The samples with more matches, and the result and plots once every arm has figures."""
    # Imported here, because the server imports this module to name the function.
    from app.features.lab.plotting.svg import draw
    from app.features.lab.trials.summary import summarised

    until = monotonic() + seconds
    samples = samples or Samples(experiment.study)
    study = samples.study
    while not samples.complete:
        samples.add(study.measure(samples.played))
        if monotonic() > until:
            break
    if min(map(samples.games, study.games)) < FEWEST_GAMES:
        return samples, {}, []
    result, plots = summarised(experiment, samples)
    return samples, result, [draw(charts) for charts in plots]


def sample_records(experiment: Experiment) -> list[Json]:
    """A few of the very matches that are measured: the first deals, under the first sets of rules."""
    study = experiment.study
    arms = study.rule_sets[:SAMPLE_REPLAYS]
    return [
        {"label": f"Deal {number + 1}: {arm.rules}", "record": arm.record(study.seed, number)}
        for number in range(min(FEWEST_GAMES, SAMPLE_REPLAYS // len(arms)))
        for arm in arms
    ]
