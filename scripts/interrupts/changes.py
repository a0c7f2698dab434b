"""The kinds of change that are interrupted, and what must hold after each."""

import json
import re
import select
import signal
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from scripts.interrupts.players import (
    PATIENCE,
    Player,
    moves_in,
    records_in,
    run_piped,
    scores_in,
)
from scripts.interrupts.victim import Plan

# What each file, or each group of files that must change together, holds.
State = dict[str, object]
# All that `resume` may say on standard error when it has no input.
HARMLESS = r"yahtz: (The input ended|There is no unfinished game|\S+ differed from the history).*\n"
QUESTION, AGAIN = "(0-5)? ", "Another game at this table (y/N)? "


class LocalChange(NamedTuple):
    """A change at one keyboard. A piped `script` leads up to it, and typed `keys` make it."""

    arguments: str
    script: str
    # The command that goes on from the script, and the end of its first question.
    way_back: str
    question: str
    keys: str
    keys_to_leave: str
    turns: int = 13

    def allowed_states(self, folder: Path, counting: Plan) -> list[State]:
        """Return the state before the change, and that after it."""
        unchanged = self._replace(keys="", keys_to_leave=self.keys_to_leave or "qy")
        before = unchanged.play(folder / "before", Plan(self.turns))
        after = self.play(folder / "after", counting)
        assert before != after
        return [before, after]

    def play(self, folder: Path, plan: Plan) -> State:
        """Make the change under a plan, come back with `resume`, and return the state."""
        home, undisturbed = folder / "home", Plan(self.turns)
        run_piped(home, undisturbed, self.arguments.split(), self.script)
        with closing(Player(home, plan, self.way_back.split())) as victim:
            victim.read_until(self.question)
            victim.start_counting()
            victim.type(self.keys + self.keys_to_leave)
            _check_exit(victim, plan)
        errors = run_piped(home, undisturbed, self.way_back.split())
        assert not re.sub(HARMLESS, "", errors), errors
        return dict(_local_state(home))


class TableChange(NamedTuple):
    """A short game of Ann, the host, and Bob. With `rematch`, only the start of the next counts."""

    victim: str
    rematch: bool = False
    turns: int = 2

    def allowed_states(self, folder: Path, counting: Plan) -> list[State]:
        """Return the state with every game played out and, for a rematch, that without it."""
        states = [self.play(folder / "after", counting)]
        if self.rematch:
            states.append(TableChange(self.victim).play(folder / "before", Plan(self.turns)))
        return states

    def play(self, folder: Path, plan: Plan) -> State:
        """Play to the end under a plan, with the victim coming back, and return the state."""
        with ExitStack() as running:

            def start(name: str, *arguments: str) -> Player:
                own = (
                    plan if name == self.victim and "resume" not in arguments else Plan(self.turns)
                )
                player = Player(folder / name, own, [*arguments, "--player", name])
                return running.enter_context(closing(player))

            people = {"Ann": start("Ann", "host")}
            people["Ann"].read_until("halts the game.")
            people["Bob"] = start(
                "Bob", "join", re.findall(r"code: (\w+)", people["Ann"].screen)[0]
            )
            people["Ann"].read_until(QUESTION)
            victim, playing = people[self.victim], dict(people)
            if not self.rematch:
                victim.start_counting()
            self._answer(people["Ann"], victim)
            while playing:
                ready = select.select(list(playing.values()), [], [], PATIENCE)[0]
                assert ready, f"stuck after {[one.screen[-300:] for one in playing.values()]}"
                if (player := ready[0]).read():
                    self._answer(player, victim)
                elif player is victim:
                    _check_exit(victim, plan)
                    playing[self.victim] = start(self.victim, "resume")
                else:
                    _check_nothing_is_lost(playing.pop(player.home.name))
        homes = [person.home for person in people.values()]
        return {"games": [(records_in(home), scores_in(home)) for home in homes]}

    def _answer(self, player: Player, victim: Player) -> None:
        if player.screen.endswith(QUESTION):
            player.type("0")
        elif player.screen.endswith(AGAIN):
            stays = self.rematch and len(records_in(player.home)) == 1
            if stays and player is victim:
                victim.start_counting()
            player.type("y" if stays else "n")


def _check_exit(victim: Player, plan: Plan) -> None:
    """Check that a run ends as its signal requires, and gives the terminal back."""
    status, number = victim.finish(), plan.signal_number
    expected = {0}
    if number and Path(plan.report).exists():
        # A take-over's signal may come too late to be acted on.
        expected = {-number, 0, 1} if number == signal.SIGUSR1 else {-number}
    assert status in expected, f"status {status} after {victim.screen[-300:]!r}"
    assert victim.has_terminal_restored or number == signal.SIGKILL, "the terminal is left raw"


def _check_nothing_is_lost(player: Player) -> None:
    """Check that someone at a table ends well, or finds only that there is no more to play."""
    is_over = r"no unfinished game|has closed the table|closed before its game"
    assert player.finish() == 0 or re.search(is_over, player.screen), player.screen[-300:]


def _local_state(home: Path) -> Iterator[tuple[str, object]]:
    if not (home / "reveal.json").exists():
        copies = [moves_in(path.read_text()) for path in home.glob("*.jsonl")]
        yield "games", (records_in(home), copies, scores_in(home))
        return
    progress = json.loads((home / "reveal.json").read_text())
    game = progress["game"] and moves_in((home / "games" / progress["game"]).read_text())
    yield "progress", (progress["level"], progress["percent"], game)
    # A load writes two of these, one after the other.
    for pattern in ("????????????????.json", "replaced.json", "replaced-best.json"):
        saves = [json.loads(path.read_text()) for path in sorted(home.glob(f"saves/{pattern}"))]
        held = [(save["name"], save["percent"], moves_in(save["record"])) for save in saves]
        yield f"saves/{pattern}", held


SHEET = "--rules standard --real-dice --player Ann --player Bob --player Cy --record sheet.jsonl"
TURNS = "".join(f"66612 {box}\n" * 3 for box in "abcdeftkumlzx")
# The last turn of each of the three is left to play.
UNFINISHED = TURNS.replace("66612 x\n", "")
AT_SHEET = "resume sheet.jsonl"
SAVED_AND_PLAYED_ON = "9\ny\n1\na\nq\n7\ns\none\n2\nb\nc\nq\n"
CHANGES: dict[str, LocalChange | TableChange] = {
    "a move": LocalChange("--player Ann", "0\n", "resume", QUESTION, "214", "qy"),
    "a take-back": LocalChange("--player Ann", "0\n", "resume", QUESTION, "-y", "qy"),
    "the end of a game": LocalChange("--player Ann", "0\n", "resume", QUESTION, "0", "", turns=2),
    "a one-line turn": LocalChange(SHEET, UNFINISHED, AT_SHEET, "dice? ", "66555 x\r", "q\ry\r"),
    "fix": LocalChange(SHEET, UNFINISHED, AT_SHEET, "dice? ", "fix Bob twos 6\r", "q\ry\r"),
    "a swap": LocalChange(SHEET, TURNS, AT_SHEET, "finish: ", "o\r2\r1\r66612 f\ry\r", "q\r"),
    "stepping away": LocalChange(SHEET, UNFINISHED, AT_SHEET, "dice? ", "away\r", "q\ry\r"),
    "a reveal save": LocalChange(
        "reveal --player Ann", SAVED_AND_PLAYED_ON, "reveal", "(0-9)? ", "7stwo\r", "0y"
    ),
    "a reveal load": LocalChange(
        "reveal --player Ann", SAVED_AND_PLAYED_ON, "reveal", "(0-9)? ", "7l1\ry", "0y"
    ),
    "a host's game": TableChange("Ann"),
    "a joiner's game": TableChange("Bob"),
    "a host's rematch": TableChange("Ann", rematch=True),
    "a joiner's rematch": TableChange("Bob", rematch=True),
}
