"""Turns a seed into a run of play and its twin, which by one of the three laws must end alike."""

import json
import random
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from itertools import zip_longest
from pathlib import Path

from scripts.laws.player import (
    BY_FACES,
    BY_FACES_AND_KEEP,
    BY_POINTS,
    CHOICES,
    CROSS_OUT,
    SHEET_IS_FINISHED,
    TURN_LINES,
    Entry,
    Player,
)
from scripts.laws.runs import RECORD, Exchange, Run
from yahtz.cli.main import COMMAND_MODULES
from yahtz.store.record_format import read_record_file

LAWS = ("halt", "undo", "fix")
# How many slips are tried, in search of one after which the same lines can be typed.
SLIPS_TRIED = 8
SCORE = r"(?:\w+ scores|No score).*"


class NotComparable(Exception):
    """No law covers this twin: its choice ended the game, or its slip changed later play."""


def check(seed: int) -> Counter[str]:
    """Play a run and its twin, and return counts of what they did. The seeds take the laws in turn.

    If they differ, raise AssertionError with both, as a script for `sh` in the project's folder.
    """
    _load_yahtz()
    with tempfile.TemporaryDirectory() as folder:
        case = Case(seed, Path(folder))
        try:
            case.play_first_run()
            getattr(case, f"check_{case.law}")()
        except AssertionError as fault:
            comment = f"Seed {seed} breaks the law of {case.law}: {fault}".replace("\n", "\n# ")
            script = [line for run in (case.runs[0], case.runs[-1]) for line in run.script]
            raise AssertionError("\n".join([f"# {comment}", *script])) from None
        return case.counts + case.player.used


@cache
def _load_yahtz() -> None:
    """Import every command once, so that no fork has to."""
    for module in (*COMMAND_MODULES.values(), "app"):
        import_module(f"yahtz.cli.{module}")


class Case:
    """A game with random options, the entries of its first run, and the checks of the laws."""

    def __init__(self, seed: int, folder: Path) -> None:
        self.seed, self.law, self._folder = seed, LAWS[seed % len(LAWS)], folder
        self.chance = chance = random.Random(seed)
        self.rules = chance.choice(["classic", "standard", "standard", "reveal"])
        self.has_real_dice = self.law == "fix" or chance.random() < 0.5
        names = ["Ann", "Bob", "Cy"][: 1 if self.rules == "reveal" else chance.choice([1, 2, 2, 3])]
        self.arguments = ["--brief", "--rules", self.rules, *(f"--player={one}" for one in names)]
        if self.rules != "reveal" and chance.random() < 0.3:
            self.arguments.append(f"--computer={chance.choice(['easy', 'good', 'master'])}")
        self.arguments += ["--real-dice"] * self.has_real_dice
        self.arguments += chance.choice([[], [], ["--hints"], ["--tutor"]])
        self.player = Player(chance, names, self.rules == "classic")
        self.runs: list[Run] = []
        # Each entry of the first run, with the label of its last answer.
        self.entries: list[tuple[Entry, str]] = []
        self.result: dict[str, str] = {}
        self.counts: Counter[str] = Counter()

    def play_first_run(self) -> None:
        """Play a whole game. A score sheet is then opened again, and may be corrected."""
        with self._new_run() as run:
            more = self.chance.randrange(3) * self.has_real_dice
            while not _is_finished(run) or (more := more - 1) >= 0:
                self._reopen_if_finished(run)
                self.entries.append((self.player.make_entry(run), self.player.label))
            self.result = _result_of(run)

    def check_halt(self) -> None:
        """Halt or kill a twin here and there. What was half typed is typed again."""
        with self._new_run() as twin:
            for entry, _label in self.entries:
                self._reopen_if_finished(twin)
                if self.chance.random() > 0.15:
                    self._repeat(twin, entry)
                    continue
                typed = _type(twin, entry[: self.chance.randrange(len(entry))])
                way = self.chance.choice(["kill", "end of input", "q"])
                if way == "q" and not typed and self.rules != "reveal":
                    while twin.question:
                        twin.answer("y" if "Halt" in twin.question else "q")
                twin.stop(kill=way == "kill")
                twin.start(
                    "resume", "--brief", *[RECORD] * (SHEET_IS_FINISHED in entry[0].question)
                )
                # Whoever came back in the half that was typed need not do so again.
                (_type if typed else self._repeat)(twin, entry)
                self.counts["halts"] += 1
            _compare(self.result, _result_of(twin))

    def check_undo(self) -> None:
        """Make more choices in a twin, and take each one back at once."""
        places = {index for index in range(len(self.entries)) if self.chance.random() < 0.15}
        while True:
            barred: set[str] = set()
            try:
                with self._new_run() as twin:
                    for index, (entry, _label) in enumerate(self.entries):
                        self._reopen_if_finished(twin)
                        if index in places and not _is_finished(twin):
                            barred |= self._choose_and_undo(twin)
                        self._repeat(twin, entry)
                    result = _result_of(twin)
                break
            except NotComparable:
                places.remove(index)
        top_ten = [row for row in json.loads(self.result["scores"]) if row["name"] not in barred]
        ranked = [{**row, "rank": rank} for rank, row in enumerate(top_ten, start=1)]
        _compare({**self.result, "scores": json.dumps(ranked)}, result)

    def check_fix(self) -> None:
        """Type one turn wrongly in a twin, play on, and then correct it."""
        turns = [n for n, (entry, label) in enumerate(self.entries) if _ends_turn(entry, label)]
        for slip in self.chance.sample(turns, min(len(turns), SLIPS_TRIED)):
            fixed_at = slip + 1 + self.chance.choice([0, 1, 2, 4, 8, 16, len(self.entries)])
            try:
                with self._new_run() as twin:
                    self._repeat_all(twin, self.entries[:slip])
                    self._slip_and_fix(twin, *self.entries[slip], self.entries[slip + 1 : fixed_at])
                    self._repeat_all(twin, self.entries[fixed_at:])
                    _compare(self.result, _result_of(twin))
                self.counts["corrections"] += 1
                return
            except NotComparable:
                self.counts["slips that changed later play"] += 1

    @contextmanager
    def _new_run(self) -> Iterator[Run]:
        self.runs.append(run := Run(self._folder / str(len(self.runs)), self.seed))
        try:
            run.start(*self.arguments)
            if self.rules == "reveal":
                run.answer("1")
            yield run
        finally:
            run.stop()

    def _reopen_if_finished(self, run: Run) -> None:
        if _is_finished(run) and SHEET_IS_FINISHED not in run.question:
            run.stop()
            run.start("resume", "--brief", RECORD)

    def _repeat(self, twin: Run, entry: Entry) -> None:
        """Type an entry of the first run into a twin, which must ask and say the same."""
        for first in entry:
            second = twin.answer(first.line)
            assert self._gist(second) == self._gist(first), f"{second}\nin place of\n{first}"

    def _repeat_all(self, twin: Run, entries: Sequence[tuple[Entry, str]]) -> None:
        for entry, _label in entries:
            self._reopen_if_finished(twin)
            self._repeat(twin, entry)

    def _gist(self, exchange: Exchange) -> tuple[str, str]:
        """Return who is asked and what is said, but for the exceptions that the manual lists."""
        if exchange.line == "H":
            # It gives the reason and the table in turn.
            return exchange.question.partition(",")[0], ""
        # The menu's commands are read out once in a run, and a reopened sheet ends without advice.
        told = re.sub(r"(?m)^(1 Play a new game|Menu).*|(?s:\nTo correct a.*)", "", exchange.reply)
        if self.law != "undo":
            return exchange.question, told
        told = re.sub(r"(?m)^Type the turn again.*|(?s:^Final score.*)", "", told)
        return exchange.question.partition(",")[0], told.strip()

    def _choose_and_undo(self, twin: Run) -> set[str]:
        """Try a choice and take it back. Return the name of anyone who has thus taken one back."""
        before = twin.look("P")
        entry = self.player.make_entry(twin, only=CHOICES)
        if entry[-1].is_refused or "No dice are hidden" in entry[-1].reply:
            return set()
        if _is_finished(twin):
            raise NotComparable
        undone = twin.answer("undo")
        # A line with faces and a move is two choices, and a return may come amid another.
        more = (
            self.player.label in (*BY_FACES, BY_FACES_AND_KEEP) and "(the dice" not in undone.reply
        )
        for _choice in range(more + sum(" is back." in one.reply for one in entry[:-1])):
            twin.answer("undo")
        said = re.match(r"(\w+) takes back a move\.\n\(.+\)", undone.reply)
        assert said, f"nothing is named as taken back in {undone}"
        assert twin.look("P") == before, f"{entry[-1]} was not taken back whole"
        self.counts["take-backs"] += 1
        return {said[1]}

    def _slip_and_fix(
        self, twin: Run, entry: Entry, label: str, between: Sequence[tuple[Entry, str]]
    ) -> None:
        """Type an entry with a slip in its last line, then the entries `between`, then the fix."""
        self._reopen_if_finished(twin)
        *beginning, right = entry
        self._repeat(twin, beginning)
        name = right.question.partition(",")[0]
        if label in (BY_POINTS, CROSS_OUT) and "Dice:" in twin.look("I"):
            # After an undo, points that fit the dice keep them, and other points do not.
            raise NotComparable
        turn = _turns_taken(twin, name) + 1
        slip = twin.answer(self.player.line_for(twin, label))
        if slip.is_refused or _outline(_after_score(slip)) != _outline(_after_score(right)):
            raise NotComparable
        for later, _label in between:
            self._reopen_if_finished(twin)
            for first in later:
                if twin.question != first.question:
                    raise NotComparable
                second = twin.answer(first.line)
                is_corrected = f"Turn {turn} of {name} is now" in first.reply + second.reply
                if is_corrected or _outline(first.reply) != _outline(second.reply):
                    raise NotComparable
                # With the slip, another correction can end the game, and with it a turn under way.
                if " is now " in second.reply and _is_finished(twin) and "Final" not in first.reply:
                    raise NotComparable
            if _turns_taken(twin, name) < turn:
                raise NotComparable
        self._reopen_if_finished(twin)
        self._correct(twin, name, turn, right)

    def _correct(self, twin: Run, name: str, turn: int, right: Exchange) -> None:
        """Give a turn what the first run had, by the line `fix` or by O."""
        faces = re.match(r"\w+ rolls: (.*)", right.reply)
        line = (
            f"{faces[1].replace(' ', '')} {right.line.partition(' ')[2]}" if faces else right.line
        )
        if self.chance.random() < 0.5:
            last = twin.answer(f"fix {name} {turn}, {line}")
        else:
            twin.answer("o")
            if "Whose" in twin.question:
                twin.answer(name)
            twin.answer(str(turn))
            last = twin.answer(line)
        assert not last.is_refused, last


def _is_finished(run: Run) -> bool:
    return "Final score" in run.reply or SHEET_IS_FINISHED in run.question


def _ends_turn(entry: Entry, label: str) -> bool:
    """Return whether an entry's last line scored a turn, and could have been typed wrongly."""
    is_scored = re.match(rf"(\w+ rolls: .*\n)?{SCORE}", entry[-1].reply)
    return bool(is_scored) and label in (*TURN_LINES, "66612", "a letter")


def _after_score(exchange: Exchange) -> str:
    return re.split(SCORE, exchange.reply, maxsplit=1)[-1]


def _outline(reply: str) -> list[str]:
    """Return what a reply says was thrown, chosen or refused, without what that scored."""
    chosen = r"^Please|^\w+ (?:rolls|rerolls|keeps|takes back) .*|^\w+ rolls: .*|^Turn \d+ of \w+"
    return re.findall(rf"(?m){chosen}|^Nothing was| in [A-Z ]+\.$", reply)


def _turns_taken(run: Run, name: str) -> int:
    (path,) = run.home.glob("games/*.jsonl")
    game = read_record_file(str(path)).record().game
    return game.cards[[seat.name for seat in game.seats].index(name)].turns_taken


def _result_of(run: Run) -> dict[str, str]:
    """Return all that the reports show of a finished game."""
    result = {name: run.report(name, "--json") for name in ("games", "stats", "review")}
    rules = json.loads(result["games"])[0]["rules"]
    result["scores"] = run.report("scores", "--json", "--rules", rules)
    if rules == "reveal":
        result["level"] = run.report("reveal", "--brief")
    return result


def _type(twin: Run, entry: Entry) -> Entry:
    return [twin.answer(exchange.line) for exchange in entry]


def _compare(first: dict[str, str], twin: dict[str, str]) -> None:
    for report, text in first.items():
        parts = zip_longest(twin[report].split("}"), text.split("}"))
        differing = [f"{one}\nin place of\n{other}" for one, other in parts if one != other]
        assert not differing, f"{report} has\n{differing[0]}"
