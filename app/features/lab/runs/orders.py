"""An order for a run: a form that has been checked, sized and timed."""

from collections.abc import Mapping
from typing import NamedTuple

from app.features.lab.catalog import LabCatalog
from app.features.lab.experiments.experiment import Experiment
from app.features.lab.runs.forms import fields_read, read_experiment
from app.features.lab.settings import LabSettings
from app.features.lab.studies import FEWEST_GAMES
from app.features.lab.timing import Pace, roughly
from app.features.lab.trials.caveats import caveats_of
from engine.refusals import Malformed

# An order that names no size gets the largest of these that takes no longer than this.
USUAL_SIZES = (500, 300, 200, 100, 50, 30, 20, 10, 5, FEWEST_GAMES)
USUAL_SECONDS = 60
SPARE_TIME = 3  # the time limit is at least this many times what such a run should need


class Order(NamedTuple):
    fields: dict[str, str]
    experiment: Experiment
    matches: int
    seconds: float
    warnings: list[str]


class Planner:
    def __init__(self, settings: LabSettings, catalog: LabCatalog) -> None:
        self.pace = Pace()
        self._settings = settings
        self._catalog = catalog

    def order(self, form: Mapping[str, str]) -> Order:
        """Raises `Malformed`."""
        order, most = self.sized(form), self._settings.lab_max_matches
        if order.matches > most:
            message = f"That is {order.matches:,} matches in all, and a run may play {most:,}. Ask for fewer."
            raise Malformed("run_too_large", message)
        return order

    def sized(self, form: Mapping[str, str]) -> Order:
        """The order, whether or not it is too large to be taken. Raises `Malformed`."""
        fields = fields_read(form)
        order = self._planned(fields) if fields.get("games") else self._of_usual_size(fields)
        return order._replace(warnings=[*caveats_of(order.experiment), *self._overrun(order)])

    def _planned(self, fields: dict[str, str]) -> Order:
        experiment = read_experiment(self._catalog, fields)
        study = experiment.study
        return Order(fields, experiment, study.matches, self.pace.seconds_for(study), [])

    def _of_usual_size(self, fields: dict[str, str]) -> Order:
        seconds = min(USUAL_SECONDS, self._settings.lab_max_seconds / SPARE_TIME)
        for games in USUAL_SIZES:
            order = self._planned(fields | {"games": str(games)})
            if order.seconds <= seconds and order.matches <= self._settings.lab_max_matches:
                break
        return order

    def _overrun(self, order: Order) -> list[str]:
        limit = self._settings.lab_max_seconds
        if order.seconds <= limit:
            return []
        return [
            f"This is unlikely to finish: a run is stopped after {roughly(limit)}, with the figures that it "
            "has by then. Ask for fewer matches, or for quicker bots."
        ]
