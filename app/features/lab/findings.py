"""The findings, as `cardtable lab report` wrote them."""

import json
import re
from functools import cache
from typing import cast

from app.paths import STATIC
from engine.entries import Json

# Every second part is an interval.
split_at_intervals = re.compile(r"(\([-+−\d.]+ to [-+−\d.]+\))").split


@cache
def published() -> Json:
    return cast(Json, json.loads((STATIC / "findings" / "findings.json").read_text(encoding="utf-8")))
