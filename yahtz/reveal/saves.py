"""Menu command 7: named saves."""

import os

from yahtz.draw.board import signed
from yahtz.errors import YahtzError, cause
from yahtz.language import _
from yahtz.names import clean_name
from yahtz.reveal.menu import marked_letter, numbered_index, show_numbered
from yahtz.reveal.progress import (
    Save,
    all_saves,
    best_replaced_path,
    read_save,
    replaced_path,
    save_path,
    write_save,
)
from yahtz.reveal.state import RevealState
from yahtz.store.saved_game import SavedGame
from yahtz.terminal.keys import ESC
from yahtz.terminal.screen import WARNING


def load_or_save(state: RevealState) -> None:
    """Ask whether to load or to save, and do it."""
    load, save = _("[L]oad"), _("[S]ave")
    actions = {marked_letter(load): _load, marked_letter(save): _save}
    question = _("{load} or {save} (Q goes back)?").format(load=load, save=save)
    while (answer := state.answer(question)) != ESC:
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
    path = save_path(state.app.user, name)
    may_write = not os.path.exists(path) or state.confirm(question)
    if may_write and _write(state, _present_as_save(state, name), path):
        state.screen.say(_("Saved as {name}.").format(name=name))


def _present_as_save(state: RevealState, name: str) -> Save:
    """Return the progress and the game as a save with this name."""
    record = state.game.record if state.game else None
    # Progress made with typed dice must not become the stored progress by way of a save.
    return Save(name, state.progress, state.practice or state.dice.typed, record)


def _write(state: RevealState, save: Save, path: str) -> bool:
    """Write a save, and return whether that worked."""
    try:
        write_save(path, save)
    except OSError as error:
        failure = _("Cannot write {path} ({cause}).")
        state.screen.notice(failure.format(path=path, cause=cause(error)))
        return False
    return True


def _load(state: RevealState) -> None:
    """Ask which save to load, and replace the progress and the game with it."""
    screen, store = state.screen, state.progress_store
    save = _ask_which_save(state, all_saves(state.app.user, screen.notice))
    if not (save and state.may_drop_game()):
        return
    if store.is_open and not save.practice and not _keep_present_progress(state):
        screen.explain(_("Nothing was changed."))
        return
    screen.say(_("Loaded {name}.").format(name=save.name))
    if save.practice and not (state.practice or state.dice.typed):
        screen.explain(_("That save is practice, and so is the rest of this run."), WARNING)
        state.practice = True
        store.close()
    if save.record:
        header = save.record.header
        save.record.header = header._replace(practice=header.practice or state.practice)
    game = SavedGame.start(state.app.saver, save.record) if save.record else None
    state.set_game(game, save.progress._replace(won=save.progress.won or state.progress.won))
    state.open_library()


def _keep_present_progress(state: RevealState) -> bool:
    """Keep what a load is about to replace, and return whether that could be done.

    It becomes "Before the last load", and also "Best before a load" unless that is as high.
    """
    last_path, best_path = replaced_path(state.app.user), best_replaced_path(state.app.user)
    try:
        last, best = (read_save(path, state.screen.notice) for path in (last_path, best_path))
    except YahtzError:
        # The list of saves has just said what is wrong with the file.
        return False
    present = _present_as_save(state, _("Before the last load"))
    highest = max(filter(None, (best, last, present)), key=lambda save: save.progress.standing)
    renamed = highest._replace(name=_("Best before a load"))
    if highest is not best and not _write(state, renamed, best_path):
        return False
    if is_kept := _write(state, present, last_path):
        state.screen.explain(_("Your former progress is kept: {name}.").format(name=present.name))
    return is_kept


def _ask_which_save(state: RevealState, saves: list[Save]) -> Save | None:
    """List the saves, and return the one picked, or None to go back."""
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
        # This is narrower than `goes_back`, since a save may be called Quit or Exit.
        if answer.lower() in ("", "q", "esc"):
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
