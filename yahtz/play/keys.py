"""Questions and their keys. One list both runs the key that is pressed and answers `?`."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from yahtz.errors import BadAnswer
from yahtz.language import _
from yahtz.play.loop import Choice, Outcome
from yahtz.terminal.console import WITHDRAWN, Console, Prompt, Wait, keep_waiting
from yahtz.terminal.keys import ESC
from yahtz.terminal.screen import ACCENT, Screen
from yahtz.terminal.text import left, width, wrap


class Confirmation(NamedTuple):
    """A yes-or-no question that a key asks first. After a yes, `then` gives the result."""

    question: str
    then: Callable[[], Choice | None]


# A function that is given an answer. It returns the question's result, or None to ask again.
Handler = Callable[[str], Choice | Confirmation | None]
# A function that says whether an answer is one that a key takes.
Accepts = Callable[[str], object]


class Key(NamedTuple):
    """A key, or a group of like keys such as 1-5, and what it does.

    `?` leaves out a key with no label, which only says why it does nothing now.
    """

    label: str
    meaning: str
    accepts: Accepts
    run: Handler


class Question(NamedTuple):
    """A prompt and its keys."""

    prompt: Prompt
    keys: Sequence[Key]
    # Takes any answer that no key accepts, usually in order to refuse it.
    otherwise: Handler
    # Returns the paragraphs that `?` shows after its list of keys.
    more_help: Callable[[], Sequence[str]] = list


def one_of(*answers: str) -> Accepts:
    """Return a test, for `Key.accepts`, that passes exactly these answers."""
    return lambda answer: answer in answers


def refusing(please: str) -> Handler:
    """Return a handler that refuses every answer with this line."""

    def refuse(answer: str) -> None:
        raise BadAnswer(please)

    return refuse


def unlisted_key(accepts: Accepts, run: Handler) -> Key:
    """Return a key that `?` does not show, because it does not work at this question."""
    return Key("", "", accepts, run)


def listed_line(label: str, meaning: str) -> Key:
    """Return an entry for `?` alone, about lines that the question's `otherwise` takes."""
    return Key(label, meaning, one_of(), lambda answer: None)


def escape_key(meaning: str, result: Outcome | Confirmation) -> Key:
    return Key(_("ESC or Q"), meaning, one_of(ESC), lambda answer: result)


def halt_key() -> Key:
    halt = Confirmation(_("Halt the game (y/N)?"), lambda: Outcome.HALTED)
    return escape_key(_("halts the game"), halt)


def ask(console: Console, question: Question, wait: Wait = keep_waiting) -> Choice | None:
    """Ask once, and return what the pressed key returns. None means that it must be asked again."""
    if (answer := console.ask(question.prompt, wait)) == WITHDRAWN:
        return Outcome.INTERRUPTED
    keys = [*question.keys, unlisted_key(lambda answer: True, question.otherwise)]
    result = run_key(console, keys, answer, wait, question.prompt.takes_line)
    if answer == "?":
        for paragraph in question.more_help():
            console.screen.explain(paragraph)
    return result


def run_key(
    console: Console, keys: Sequence[Key], answer: str, wait: Wait, takes_line: bool
) -> Choice | None:
    """Run the first key that accepts the answer, if any does. For `?`, list the keys.

    With `takes_line`, any confirmation that the key asks for needs Enter.
    """
    if answer == "?":
        # Of two keys with the same label, only the first works.
        meanings: dict[str, str] = {}
        for key in filter(lambda key: key.label, keys):
            meanings.setdefault(key.label, key.meaning)
        show_keys(console.screen, meanings)
        return None
    try:
        result = next((key.run(answer) for key in keys if key.accepts(answer)), None)
    except BadAnswer as please:
        console.refuse(str(please))
        return None
    if not isinstance(result, Confirmation):
        return result
    if (agrees := console.confirm(result.question, wait, takes_line)) is None:
        return Outcome.INTERRUPTED
    return result.then() if agrees else None


def show_keys(screen: Screen, meanings: Mapping[str, str]) -> None:
    """List keys by their labels, each with what it does."""
    indent = max(map(width, meanings)) + 2
    for label, meaning in meanings.items():
        if screen.brief:
            screen.say(f"{label}: {meaning}.")
            continue
        first, *rest = wrap(meaning, screen.columns - indent - 3)
        screen.say(f"  {screen.paint(left(label, indent), ACCENT)}{first}")
        screen.draw(" " * (indent + 2) + line for line in rest)
