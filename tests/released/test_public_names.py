"""What a program may have imported from a released Cardtable is still there, and takes the same arguments."""

import importlib
import json
from operator import attrgetter
from pathlib import Path

import pytest

from tests.released.make_names import described

RELEASED = json.loads(Path(__file__).with_name("names.json").read_text())


@pytest.mark.parametrize("module", RELEASED)
def test_a_public_module_keeps_what_it_offered(module):
    for name, parameters in RELEASED[module].items():
        value = attrgetter(name)(importlib.import_module(module))
        assert described(value)[: len(parameters)] == parameters, name
