import pytest


def swept(cases, keep):
    """Cases for `parametrize`. `make test` runs those in `keep`, and `make test-sweeps` the others."""
    assert set(keep) <= set(cases), "A case to keep is not one of the cases"
    return [case if case in keep else pytest.param(case, marks=pytest.mark.sweep) for case in cases]
