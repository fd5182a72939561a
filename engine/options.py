"""Options, each declared once as a field of a game's frozen dataclass.

Forms, the command line, the lab and the rules pages are all made from these declarations.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Generic, TypeAlias, TypeVar, cast

from engine.refusals import Malformed, quoted

Value: TypeAlias = bool | int | str
ValueT = TypeVar("ValueT", bound=Value)
OptionsT = TypeVar("OptionsT")


def spelled(value: Value) -> str:
    """A value as it is written in a form or on the command line."""
    return str(value).lower()


@dataclass(frozen=True)
class Option:
    label: str
    help: str
    default: Value
    values: tuple[Value, ...] | range
    value_labels: Mapping[Value, str] = field(default_factory=dict)
    warnings: Mapping[Value, str] = field(default_factory=dict)
    meanings: Mapping[Value, str] = field(default_factory=dict)  # where `help` speaks of several values
    name: str = ""
    advanced: bool = False  # for those who tune a game: forms keep it out of a newcomer's way

    @property
    def allowed(self) -> str:
        if isinstance(self.values, range):
            return f"a whole number from {self.values[0]} to {self.values[-1]}"
        return "one of " + ", ".join(map(spelled, self.values))

    def check(self, value: object) -> Value:
        # Exact types, because `True == 1`.
        if type(value) is not type(self.default) or value not in self.values:
            raise Malformed("bad_option", f"{self.name} must be {self.allowed}, not {quoted(value)}.")
        return value

    def parse(self, text: str) -> Value:
        wanted = text.strip().lower()
        return self.check(next((value for value in self.values if spelled(value) == wanted), text))

    def meaning(self, value: Value) -> str:
        return self.meanings.get(value, self.help)

    def describe(self, value: Value) -> str:
        """The setting in a few words: "Flanking", "Rounds: 3"."""
        if isinstance(value, bool):
            return self.label if value else f"{self.label}: off"
        colon = "" if self.label.endswith("?") else ":"
        return f"{self.label}{colon} {self.value_labels.get(value, value)}"


def _declare(option: Option) -> Any:
    return field(default=option.default, metadata={"option": option})


def switch(label: str, help_text: str, *, default: bool = False, when_off: str = "") -> bool:
    """`help_text` says what it does when it is on. One that is on by default needs `when_off`."""
    meanings: dict[Value, str] = {False: when_off} if when_off else {}
    return cast(bool, _declare(Option(label, help_text, default, (default, not default), meanings=meanings)))


def number(label: str, help_text: str, *, default: int, least: int, most: int, advanced: bool = False) -> int:
    return cast(int, _declare(Option(label, help_text, default, range(least, most + 1), advanced=advanced)))


def choice(
    label: str,
    help_text: str,
    labels: Mapping[ValueT, str],
    warnings: Mapping[Value, str] | None = None,
    meanings: Mapping[Value, str] | None = None,
) -> ValueT:
    """One of several values. The first is the default."""
    value_labels: dict[Value, str] = dict(labels.items())
    values = tuple(value_labels)
    option = Option(label, help_text, values[0], values, value_labels, warnings or {}, meanings or {})
    return cast(ValueT, _declare(option))


@dataclass(frozen=True)
class Preset:
    id: str
    label: str
    help: str
    options: Mapping[str, Value]


class OptionSet(Generic[OptionsT]):
    """A game's declarations, and the ways between its options and plain values."""

    def __init__(self, kind: type[OptionsT]) -> None:
        self._kind = kind
        self._declared: dict[str, Option] = {
            each.name: replace(each.metadata["option"], name=each.name) for each in fields(cast(Any, kind))
        }

    def __iter__(self) -> Iterator[Option]:
        return iter(self._declared.values())

    def __getitem__(self, name: str) -> Option:
        if name not in self._declared:
            known = ", ".join(self._declared)
            raise Malformed("bad_option", f"There is no option {quoted(name)}. The options are {known}.")
        return self._declared[name]

    def read(self, values: object) -> OptionsT:
        """Options from JSON values. Those left out have their defaults."""
        if not isinstance(values, Mapping):
            raise Malformed("bad_option", f"options must be an object, not {quoted(values)}.")
        return self._kind(**{name: self[name].check(value) for name, value in values.items()})

    def parse(self, texts: Mapping[str, str]) -> OptionsT:
        """Options from a form or the command line."""
        return self._kind(**{name: self[name].parse(text) for name, text in texts.items()})

    def write(self, options: OptionsT) -> dict[str, Value]:
        return {name: getattr(options, name) for name in self._declared}

    def changed(self, options: OptionsT) -> dict[str, Value]:
        """Only the options that differ from their defaults."""
        return {name: value for name, value in self.write(options).items() if value != self[name].default}
