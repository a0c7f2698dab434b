from contextlib import closing

import pytest

from tests.helpers.logins import Logins
from tests.helpers.support import COUNT
from tests.helpers.tables import code_of


@pytest.fixture
def table(person):
    """Ann hosts and is asked her first question. Bob waits for her."""

    def start(*flags, joining=()):
        ann = person("Ann", "host", "--player", "Ann", *flags)
        code = code_of(ann)
        bob = person("Bob", "join", code, "--player", "Bob", *joining)
        ann.see("Bob joins.")
        ann.see(COUNT)
        bob.see("Waiting for Ann.")
        return ann, bob, code

    return start


@pytest.fixture
def logins(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    with closing(Logins()) as opened:
        yield opened
