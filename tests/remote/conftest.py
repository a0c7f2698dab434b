from contextlib import closing

import pytest

from tests.remote.support import Logins


@pytest.fixture
def logins(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    with closing(Logins()) as opened:
        yield opened
