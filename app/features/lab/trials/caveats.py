"""What a trial cannot show, worked out before any match is played."""

from collections.abc import Iterable, Iterator

from app.features.lab.arms import Arm
from app.features.lab.experiments.experiment import Experiment
from app.features.lab.moot import Moot
from app.features.lab.trials.trial import Trial
from engine.options import Option


def caveats_of(experiment: Experiment) -> list[str]:
    if not isinstance(experiment, Trial):
        return []
    if len(set(experiment.arms.values())) == 1:
        found = ["Every match is played under the same rules, so nothing is compared."]
    else:
        options = experiment.baseline.game.rules.options
        found = [caveat for option in options for caveat in _about_option(experiment, option)]
    return [*found, *_about_style(experiment)]


def _about_option(trial: Trial, option: Option) -> Iterator[str]:
    moots = trial.baseline.game.moot_options
    settings = {value: getattr(arm.options, option.name) for value, arm in trial.arms.items()}
    if len(set(settings.values())) == 1:
        return
    reasons = {value: _why_moot(moots, option.name, arm) for value, arm in trial.arms.items()}
    if all(reasons.values()):
        caveat = f"“{option.label}” cannot matter here: {reasons[trial.option.default]}."
        if all(_why_moot(moots, option.name, arm) for arm in trial.study.games):
            yield caveat
        else:
            yield f"{caveat} Only Skill, for which other bots play, tests it."
        return
    for value, why in reasons.items():
        if why and settings[value] != option.default:
            yield f"“{option.label}” cannot matter under {trial.name_of(value)}: {why}."


def _about_style(trial: Trial) -> Iterator[str]:
    if not trial.style:
        return
    game, level = trial.baseline.game, trial.baseline.players[1]
    reasons = {value: _why_moot(game.moot_styles, trial.style, arm) for value, arm in trial.arms.items()}
    if moot := {trial.name_of(value): why for value, why in reasons.items() if why}:
        where = "here" if all(reasons.values()) else f"under {' and '.join(moot)}"
        why = next(iter(moot.values()))
        yield f"The {trial.style} style plays as any {game.styles_of} bot {where}: {why}."
    if level != game.styles_of:
        yield (
            f"The {trial.style} style is a habit of the {game.styles_of} bot, so beside {level} bots its "
            f"result also shows the gap between the levels. Seat it with {game.styles_of} bots to see the "
            "habit alone."
        )


def _why_moot(moots: Iterable[Moot], name: str, arm: Arm) -> str | None:
    def applies(moot: Moot) -> bool:
        rules_agree = all(getattr(arm.options, option) in values for option, values in moot.under.items())
        return rules_agree and (not moot.among or all(player in moot.among for player in arm.players))

    return next((moot.why for moot in moots if moot.name == name and applies(moot)), None)
