"""Whole numbers from outside, which a script sends as numbers and a browser as text."""

from typing import Annotated, Any

from pydantic import Field, StrictInt, StrictStr, TypeAdapter, ValidationError

LARGEST_TYPED = 999_999_999

# Stricter than pydantic's own `int`, which takes `true`, "1.0" and "1_000".
_Digits = Annotated[StrictStr, Field(pattern=r"^[0-9]{1,9}$")]
_WHOLE_NUMBER: TypeAdapter[Any] = TypeAdapter(StrictInt | _Digits)


def as_whole_number(value: object) -> int | None:
    try:
        return int(_WHOLE_NUMBER.validate_python(value))
    except ValidationError:
        return None
