"""What other systems refuse, as their manuals describe it."""

import resource
import sys

from app.server import descriptors
from app.server.processes import possible_workers
from app.web.http.links import qr_code


def test_macos_gets_as_many_files_as_it_allows(monkeypatch):
    limits = [256, resource.RLIM_INFINITY]

    def set_limit(_kind, wanted):
        if not 0 <= wanted[0] <= 24_576:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _kind: limits)
    monkeypatch.setattr(resource, "setrlimit", set_limit)
    descriptors.allow_many()
    assert limits == [24_576, resource.RLIM_INFINITY]


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    assert possible_workers(128) == 128
    monkeypatch.setattr(sys, "platform", "win32")
    assert (possible_workers(128), possible_workers(8)) == (61, 8)


def test_a_qr_code_has_a_border_of_four_modules():
    assert 'viewBox="0 0 29 29"' in qr_code("A")  # the smallest has 21
