"""Menu command 7: named saves."""

import os

from yahtz.draw.board import signed
from yahtz.errors import cause
from yahtz.language import _
from yahtz.names import clean_name
from yahtz.play.answers import goes_back
from yahtz.reveal.menu import marked_letter, numbered_index, show_numbered
from yahtz.reveal.progress import Save, all_saves, save_path, write_save
from yahtz.reveal.state import RevealState
from yahtz.store.saved_game import SavedGame
from yahtz.terminal.keys import ESC
from yahtz.terminal.screen import WARNING

# A load that loses this much percentage first saves the present progress. Less would fill the
# list with saves that differ by a move or two.
WORTH_KEEPING = 20


def load_or_save(state: RevealState) -> None:
    """Ask whether to load or to save, and do it."""
    load, save = _("[L]oad"), _("[S]ave")
    actions = {marked_letter(load): _load, marked_letter(save): _save}
    question = _("{load} or {save} (Q goes back)?").format(load=load, save=save)
    while (answer := state.console.answer(question)) != ESC:
        if answer in actions:
            actions[answer](state)
            return
        please = _("Please press one of {letters}, or Q.")
        state.console.refuse(please.format(letters=" ".join(actions).upper()))


def _save(state: RevealState) -> None:
    """Ask for a name, and save the progress and the game under it."""
    console = state.console
    while not (name := clean_name(typed := console.text(_("Name of the save?"), may_leave=True))):
        if not typed:
            return
        console.refuse(_("Please type a name."))
    question = _("Replace the save {name} (y/N)?").format(name=name)
    if (
        not os.path.exists(save_path(state.app.user, name)) or console.confirm(question)
    ) and _write(state, name):
        state.screen.say(_("Saved as {name}.").format(name=name))


def _write(state: RevealState, name: str) -> bool:
    """Write a save under this name, and return whether that worked."""
    record = state.game.record if state.game else None
    # Progress made with typed dice must not become the stored progress by way of a save.
    practice = state.practice or state.dice.typed
    try:
        write_save(state.app.user, Save(name, state.progress, practice, record))
    except OSError as error:
        message = _("Cannot write {path} ({cause}).")
        state.screen.notice(
            message.format(path=save_path(state.app.user, name), cause=cause(error))
        )
        return False
    return True


def _load(state: RevealState) -> None:
    """Ask which save to load, and replace the progress and the game with it."""
    save = _ask_which_save(state)
    if not save or (
        state.game and not state.console.confirm(_("Drop the game in progress (y/N)?"))
    ):
        return
    screen, store = state.screen, state.progress_store
    screen.say(_("Loaded {name}.").format(name=save.name))
    if save.practice and not (state.practice or state.dice.typed):
        screen.explain(_("That save is practice, and so is the rest of this run."), WARNING)
        state.practice = True
        state.app.saver.flush()
        state.app.saver.remove(store)
    level, percent = state.progress.standing
    if store.is_open and save.progress.standing <= (level, percent - WORTH_KEEPING):
        _keep_present_progress(state)
    store.update(save.progress._replace(won=save.progress.won or state.progress.won))
    state.open_library()
    if save.record:
        header = save.record.header
        save.record.header = header._replace(practice=header.practice or state.practice)
    state.set_game(SavedGame.start(state.app.saver, save.record) if save.record else None)


def _keep_present_progress(state: RevealState) -> None:
    """Save the progress that a load is about to replace, in case the load is a mistake."""
    level, percent = state.progress.standing
    name = _("Left at level {level}, {percent}").format(level=level, percent=signed(percent))
    if _write(state, name):
        state.screen.explain(_("Your former progress is kept: {name}.").format(name=name))


def _ask_which_save(state: RevealState) -> Save | None:
    """List the saves, and return the one picked, or None to go back."""
    saves = all_saves(state.app.user, state.screen.notice)
    if not saves:
        state.screen.explain(_("There are no saves yet."))
        return None
    show_numbered(state.screen, list(map(_describe_save, saves)))
    by_name = {save_path(state.app.user, save.name): save for save in saves}
    question = _("Which save (a number or a name; Q goes back)?")
    while True:
        answer = state.console.text(question, may_leave=True)
        if (index := numbered_index(state.console.plain(answer), len(saves))) is not None:
            return saves[index]
        if goes_back(answer):
            return None
        # Last, since a save called 2 or Q can still be had by its number.
        if named := by_name.get(save_path(state.app.user, clean_name(answer))):
            return named
        state.console.refuse(_("Please give a number or a name from the list, or Q."))


def _describe_save(save: Save) -> str:
    """Return a save's line in the list."""
    level, percent = save.progress.standing
    parts = [_("{name}: level {level}").format(name=save.name, level=level), signed(percent)]
    if save.record:
        parts.append(_("turn {turn}").format(turn=save.record.game.card.turns_taken + 1))
    return ", ".join(parts + [_("practice")] * save.practice)
