"""Finds a rule set's top-score file, and falls back when it cannot be written."""

import errno
import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from yahtz.errors import YahtzError, cause
from yahtz.files.places import cached_program_directory, score_paths
from yahtz.files.safe import Notify
from yahtz.language import _
from yahtz.rules.base import Rules
from yahtz.store.scores.entries import Entry, NotATopTen, merge
from yahtz.store.scores.file import ScoreFile, locked_file, read_entries
from yahtz.store.scores.receipt import Receipt

NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


class TopTen:
    """The top ten that a game will enter. Opening it creates the file if there is none."""

    def __init__(self, rules: Rules, named_path: str | None, notify: Notify) -> None:
        self._paths = [named_path] if named_path else _usual_paths(rules, notify)
        self.named = bool(named_path)
        self._notify = notify
        self._warned = False
        self.ranking: list[Entry] = []
        self.entered_before = self.lacks_room = False
        try:
            self._use(lambda file: None)
        except YahtzError as error:
            if named_path:
                raise
            self._warn(error)

    def enter(self, entries: Sequence[Entry], game_id: str) -> bool:
        """Brings `ranking` up to date. False if the entries could not be stored."""
        receipt = Receipt(game_id)
        self.entered_before = False

        def add(file: ScoreFile) -> None:
            merged = merge(file.ranking, entries)
            if receipt.has_entered(file.ranking):
                self.entered_before = True
                receipt.close()
            elif merged != file.ranking:
                receipt.expect(merged, entries)
                file.write(merged)
                receipt.close()

        try:
            self._use(add)
        except YahtzError as error:
            self._warn(error)
            self.ranking = merge(self.ranking, entries)
            return False
        return True

    def latest(self) -> list[Entry]:
        """With whatever other games have entered since."""
        with suppress(OSError, NotATopTen):
            # The rows already here are kept, since a new entry is known by its identity.
            known, stored = list(self.ranking), read_entries(self._paths[0])
            self.ranking = [known.pop(known.index(row)) if row in known else row for row in stored]
        return self.ranking

    def _use(self, action: Callable[[ScoreFile], None]) -> None:
        """Acts on the first place that works, and stays with that place."""
        problem = ""
        for index, path in enumerate(self._paths):
            try:
                with locked_file(path, self._notify) as file:
                    action(file)
            except OSError as error:
                problem = _("Cannot write {path} ({cause}).").format(path=path, cause=cause(error))
                self.lacks_room = error.errno in NO_ROOM
                continue
            if problem:
                self._notify(problem + " " + _("Top scores go to {path}.").format(path=path))
            self.ranking = file.ranking
            del self._paths[:index]
            return
        raise YahtzError(problem)

    def _warn(self, error: YahtzError) -> None:
        if not self._warned:
            self._notify(f"{error} " + _("Top scores cannot be kept."))
            self.latest()
        self._warned = True


def current_top_ten(
    rules: Rules, named_path: str | None, notify: Notify
) -> tuple[str, list[Entry]]:
    """The path and ranking that a game would use. A missing or foreign file is left as it is."""
    path = named_path or _path_in_use(_usual_paths(rules, notify))
    try:
        return path, read_entries(path)
    except OSError as error:
        raise YahtzError(f"Cannot read {path} ({cause(error)}).") from None
    except NotATopTen as error:
        raise YahtzError(f"{path} is not a top-score table: {error}.") from None


def _usual_paths(rules: Rules, notify: Notify) -> list[str]:
    paths = score_paths(rules.score_file)
    if cached := cached_program_directory():
        _carry_over(os.path.join(cached, rules.score_file), paths[0], notify)
    return paths


def _carry_over(cached: str, lasting: str, notify: Notify) -> None:
    """Rescues the scores that an earlier release left in a cache."""
    from glob import escape, glob

    found = [cached]
    if not os.path.exists(lasting):
        # Each release runs from an environment of its own, beside the others.
        cache, _environment, programs, name = cached.rsplit(os.sep, 3)
        found = glob(os.path.join(escape(cache), "*", programs, name))
    for path in found:
        with suppress(OSError, NotATopTen):
            if entries := read_entries(path):
                with locked_file(lasting, notify) as file:
                    missing = Counter(entries) - Counter(file.ranking)
                    file.write(merge(file.ranking, list(missing.elements())))
                os.replace(path, path + ".moved")


def _path_in_use(paths: Sequence[str]) -> str:
    best, fallback = paths[0], paths[-1]
    writable = os.access(best if os.path.exists(best) else os.path.dirname(best), os.W_OK)
    return fallback if not writable and os.path.exists(fallback) else best


def is_top_ten(path: str) -> bool:
    """Whether a top ten is there now. A record may come from anyone, and name any file."""
    try:
        read_entries(path)
    except (OSError, ValueError):
        return False
    return os.path.exists(path)
