"""Menu command 7: named saves."""

import os

from yahtz.errors import cause
from yahtz.language import _
from yahtz.names import clean_name
from yahtz.store.saves import Save, all_saves, save_path, write_save
from yahtz.ui.draw.board import signed
from yahtz.ui.reveal.choices import goes_back, marked_letter, numbered_index, show_numbered
from yahtz.ui.reveal.visit import Visit
from yahtz.ui.terminal.keys import ESC
from yahtz.ui.terminal.screen import WARNING

# Percentage points. Going back a move or two should not litter the list of saves.
WORTH_KEEPING = 20


def load_or_save(visit: Visit) -> None:
    load, save = _("[L]oad"), _("[S]ave")
    actions = {marked_letter(load): _load, marked_letter(save): _save}
    question = _("{load} or {save} (Q goes back)?").format(load=load, save=save)
    while (answer := visit.console.answer(question)) != ESC:
        if answer in actions:
            actions[answer](visit)
            return
        please = _("Please press one of {letters}, or Q.")
        visit.console.refuse(please.format(letters=" ".join(actions).upper()))


def _save(visit: Visit) -> None:
    console = visit.console
    while not (name := clean_name(typed := console.text(_("Name of the save?"), may_leave=True))):
        if not typed:
            return
        console.refuse(_("Please type a name."))
    question = _("Replace the save {name} (y/N)?").format(name=name)
    if (not os.path.exists(save_path(name)) or console.confirm(question)) and _write(visit, name):
        visit.screen.say(_("Saved as {name}.").format(name=name))


def _write(visit: Visit, name: str) -> bool:
    card = visit.live.record if visit.live else None
    # Progress made with typed dice must not become the stored progress by way of a save.
    practice = visit.practice or visit.dice.typed
    try:
        write_save(Save(name, visit.campaign.progress, practice, card))
    except OSError as error:
        message = _("Cannot write {path} ({cause}).")
        visit.screen.notice(message.format(path=save_path(name), cause=cause(error)))
        return False
    return True


def _load(visit: Visit) -> None:
    save = _ask_which(visit)
    if not save or (
        visit.live and not visit.console.confirm(_("Drop the game in progress (y/N)?"))
    ):
        return
    screen, campaign = visit.screen, visit.campaign
    screen.say(_("Loaded {name}.").format(name=save.name))
    if save.practice and not (visit.practice or visit.dice.typed):
        screen.explain(_("That save is practice, and so is the rest of this run."), WARNING)
        visit.practice = True
        campaign.close()
    level, percent = campaign.progress.standing
    if campaign.stored and save.progress.standing <= (level, percent - WORTH_KEEPING):
        _keep_present_progress(visit)
    campaign.update(save.progress._replace(won=save.progress.won or campaign.progress.won))
    visit.open_library()
    if save.card:
        header = save.card.header
        save.card.header = header._replace(practice=header.practice or visit.practice)
    visit.take_up(visit.saver.start(save.card) if save.card else None)


def _keep_present_progress(visit: Visit) -> None:
    """A slip of the finger must not cost a hundred games."""
    level, percent = visit.campaign.progress.standing
    name = _("Left at level {level}, {percent}").format(level=level, percent=signed(percent))
    if _write(visit, name):
        visit.screen.explain(_("Your former progress is kept: {name}.").format(name=name))


def _ask_which(visit: Visit) -> Save | None:
    saves = all_saves(visit.screen.notice)
    if not saves:
        visit.screen.explain(_("There are no saves yet."))
        return None
    show_numbered(visit.screen, list(map(_described, saves)))
    by_name = {save_path(save.name): save for save in saves}
    question = _("Which save (a number or a name; Q goes back)?")
    while True:
        answer = visit.console.text(question, may_leave=True)
        if (index := numbered_index(visit.console.plain(answer), len(saves))) is not None:
            return saves[index]
        if goes_back(answer):
            return None
        # Last, since a save called 2 or Q can still be had by its number.
        if named := by_name.get(save_path(clean_name(answer))):
            return named
        visit.console.refuse(_("Please give a number or a name from the list, or Q."))


def _described(save: Save) -> str:
    level, percent = save.progress.standing
    parts = [_("{name}: level {level}").format(name=save.name, level=level), signed(percent)]
    if save.card:
        parts.append(_("turn {turn}").format(turn=save.card.game.card.turns_taken + 1))
    return ", ".join(parts + [_("practice")] * save.practice)
