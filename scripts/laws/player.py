"""A player who asks `?` at each question, and gives any answer that it lists."""

import random
import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from scripts.laws.runs import Exchange, Run

# All that is typed from one question at which nothing is half typed, up to the next such question.
Entry = list[Exchange]
# The labels in `?` of the lines that give real dice or their points.
BY_FACES, BY_POINTS, CROSS_OUT = ("66612 sixes", "66612 0"), "sixes 18", "sixes 0"
BY_FACES_AND_KEEP = "66612 keep 666"
TURN_LINES = (*BY_FACES, BY_POINTS, CROSS_OUT)
# The labels of what makes a choice, or leads to one.
CHOICES: tuple[str, ...] = (
    *TURN_LINES,
    "66612",
    "0-5",
    "1-5",
    "A",
    "R",
    "a letter",
    "away",
    "NAME back",
)
CHOICES += ("keep 55", BY_FACES_AND_KEEP)
# How much likelier than a key such as P each of these is.
WEIGHTS = dict.fromkeys([*BY_FACES, "66612", "0-5", "R", "a letter", BY_POINTS], 14)
WEIGHTS |= {"1-5": 20, "undo": 3, "NAME back": 3, "away": 2, "keep 55": 5, BY_FACES_AND_KEEP: 3}
# The answers to the questions that `?` does not explain. Those of O come from `_correction`.
PLAIN_ANSWERS = {"Halt the game": "n", "Your choice": "2"}
SHEET_IS_FINISHED = "O corrects a turn"
WHOLE_QUESTIONS = ("how many", "your dice", "your move", SHEET_IS_FINISHED)


class Player:
    """Plays every person's seat at random. `used` counts the labels of the answers."""

    def __init__(self, chance: random.Random, names: Sequence[str], is_classic: bool) -> None:
        self._chance, self._names, self._is_classic = chance, names, is_classic
        self.used: Counter[str] = Counter()
        # The label of the answer that was given last.
        self.label = ""

    def make_entry(self, run: Run, only: Collection[str] = ()) -> Entry:
        """Answer until nothing is half typed. `only` limits the labels that may be used."""
        entry = [run.answer(self._answer(run, [], only))]
        while _is_half_typed(run, entry):
            entry.append(run.answer(self._answer(run, entry, only)))
        return entry

    def line_for(self, run: Run, label: str, entry: Sequence[Exchange] = ()) -> str:
        """Return a line of the kind that `?` lists under this label."""
        chance = self._chance
        kept = re.search(r"Type only the (\d) new", run.reply)
        thrown = int(kept[1]) if kept else 5
        count = next((int(one.line) for one in entry if "how many" in one.question), 0)
        lines: dict[str, Callable[[], str]] = {
            "66612": lambda: self._faces(thrown),
            "66612 0": lambda: f"{self._faces(thrown)} 0",
            "66612 sixes": lambda: f"{self._faces(thrown)} {self._open_box(run)}",
            BY_POINTS: lambda: self._points(self._open_box(run)),
            CROSS_OUT: lambda: f"{self._open_box(run)} 0",
            "0-5": lambda: chance.choice("000012345"),
            "1-5": lambda: "".join(chance.sample("12345", chance.choice([1, count or 2]))),
            "keep 55": lambda: self._keep("".join(re.findall(r"\d", run.look("I"))[:5])),
            BY_FACES_AND_KEEP: lambda: f"{(faces := self._faces(5))} {self._keep(faces, 4)}",
            "a letter": lambda: self._open_box(run),
            "NAME back": lambda: f"{chance.choice([*self._names, 'Bob is', ''])} back".lstrip(),
            "fix": self._fix,
            "ESC or Q": lambda: "q",
            "nonsense": lambda: "77777",
        }
        if label in lines:
            return lines[label]()
        assert label in ("A", "R", "S", "H", "I", "P", "O", "?", "undo", "away"), f"no {label!r}"
        return label

    def _answer(self, run: Run, entry: Entry, only: Collection[str]) -> str:
        for words, answer in PLAIN_ANSWERS.items():
            if words in run.question:
                return answer
        if line := self._correction(run.question):
            return line.strip()
        labels = [*_listed(run), "?", "nonsense"]
        if "Type the turn again" in run.reply and not only:
            labels += ["66612", BY_FACES[self._is_classic], BY_POINTS]
        if SHEET_IS_FINISHED in run.question:
            labels.remove("ESC or Q")
        labels = [label for label in labels if label in (only or labels)]
        (self.label,) = self._chance.choices(labels, [WEIGHTS.get(one, 1) for one in labels])
        self.used[self.label] += 1
        return self.line_for(run, self.label, [one for one in entry if one.line.isdigit()])

    def _correction(self, question: str) -> str:
        """Return an answer to one of O's questions, in which " " is Enter, or "" for any other."""
        chance = self._chance
        answers = {
            "Whose turn": chance.choice(self._names),
            "Which turn": str(chance.randint(1, 4)),
            "Its five faces": chance.choice([" ", self._faces(5)]),
            "What should it be": chance.choice([" ", self._points(self._any_box())]),
            "Its box": chance.choice([" ", self._any_box()]),
            "Its points": chance.choice(["0", "12", "25"]),
            "Move it": chance.choice("yn"),
        }
        answer = next((line for words, line in answers.items() if question.startswith(words)), "")
        return "q" if answer and chance.random() < 0.15 else answer

    def _fix(self) -> str:
        name, turn, box = (
            self._chance.choice(self._names),
            self._chance.randint(1, 6),
            self._any_box(),
        )
        forms = [f"{turn} {self._faces(5)} {box}", f"{turn}, {box}", self._points(box)]
        return f"fix {name} " + (
            f"{turn} {self._faces(5)}" if self._is_classic else self._chance.choice(forms)
        )

    def _keep(self, faces: str, most: int = 5) -> str:
        kept = self._chance.sample(faces, self._chance.randint(most < 5, most))
        return f"keep {' '.join(kept)}" if kept else "reroll all five"

    def _faces(self, count: int) -> str:
        """Return some faces. Often they are much alike, so that jokers and bonuses come up."""
        return "".join(self._chance.choices(self._chance.choice(["123456", "56", "6"]), k=count))

    def _points(self, box: str) -> str:
        """Return a box's letter with points that it can give in `standard`."""
        fixed = {"U": 25, "M": 30, "L": 40, "Z": 50}
        if box in "ABCDEF":
            return f"{box} {self._chance.randint(1, 5) * ('ABCDEF'.index(box) + 1)}"
        return f"{box} {fixed.get(box, self._chance.randint(18, 22))}"

    def _any_box(self) -> str:
        return self._chance.choice("ABCDEFTKULZX")

    def _open_box(self, run: Run) -> str:
        letters: list[str] = re.findall(r"\b([A-Z]) (?:[A-Z]{3})", run.look("I"))
        return self._chance.choice(letters or "A")


def _listed(run: Run) -> list[str]:
    """Return the labels that `?` lists. Each has a line that ends with a full stop."""
    return re.findall(r"(?m)^([\w -]{1,16}): [a-z].*\.$", run.look("?"))


def _is_half_typed(run: Run, entry: Entry) -> bool:
    """Return whether the open question goes on with the answers of an entry."""
    question, replies = run.question, "\n".join(one.reply for one in entry)
    if not question or "Final score" in entry[-1].reply:
        return False
    if "which box" in question:
        return "takes back your 0" in run.look("?")
    news = re.findall(r"Hidden dice:|No dice are|Kept:| rolls: |Progress:|a move\.\n\(", replies)
    if news and news[-1] == "Hidden dice:":
        return True
    return not any(words in question for words in WHOLE_QUESTIONS)
