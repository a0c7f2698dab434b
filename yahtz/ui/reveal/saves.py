"""Menu command 7: named saves."""

import os

from yahtz.errors import cause
from yahtz.language import _
from yahtz.names import clean_name
from yahtz.store.saves import Save, all_saves, save_path, write_save
from yahtz.ui.console import ESC
from yahtz.ui.reveal.choices import goes_back, marked_letter, numbered_index, show_numbered
from yahtz.ui.reveal.sitting import Sitting
from yahtz.ui.reveal.thermometer import signed
from yahtz.ui.screen import WARNING

# Percentage points. Going back a move or two should not litter the list of saves.
WORTH_KEEPING = 20


def load_or_save(sitting: Sitting) -> None:
    load, save = _("[L]oad"), _("[S]ave")
    actions = {marked_letter(load): _load, marked_letter(save): _save}
    question = _("{load} or {save} (Q goes back)?").format(load=load, save=save)
    while (answer := sitting.console.answer(question)) != ESC:
        if answer in actions:
            actions[answer](sitting)
            return
        please = _("Please press one of {letters}, or Q.")
        sitting.console.refuse(please.format(letters=" ".join(actions).upper()))


def _save(sitting: Sitting) -> None:
    console = sitting.console
    while not (name := clean_name(typed := console.text(_("Name of the save?"), may_leave=True))):
        if not typed:
            return
        console.refuse(_("Please type a name."))
    question = _("Replace the save {name} (y/N)?").format(name=name)
    if (not os.path.exists(save_path(name)) or console.confirm(question)) and _write(sitting, name):
        sitting.screen.say(_("Saved as {name}.").format(name=name))


def _write(sitting: Sitting, name: str) -> bool:
    card = sitting.live.record if sitting.live else None
    try:
        write_save(Save(name, sitting.campaign.progress, sitting.practice, card))
    except OSError as error:
        message = _("Cannot write {path} ({cause}).")
        sitting.screen.notice(message.format(path=save_path(name), cause=cause(error)))
        return False
    return True


def _load(sitting: Sitting) -> None:
    save = _ask_which(sitting)
    if not save or (
        sitting.live and not sitting.console.confirm(_("Drop the game in progress (y/N)?"))
    ):
        return
    screen, campaign = sitting.screen, sitting.campaign
    screen.say(_("Loaded {name}.").format(name=save.name))
    if save.practice and not sitting.practice:
        screen.explain(_("That save is practice, and so is the rest of this run."), WARNING)
        sitting.practice = True
        campaign.close()
    level, percent = campaign.progress.standing
    if campaign.stored and save.progress.standing <= (level, percent - WORTH_KEEPING):
        _keep_present_progress(sitting)
    campaign.update(save.progress._replace(won=save.progress.won or campaign.progress.won))
    sitting.open_library()
    if save.card:
        save.card.header = save.card.header._replace(practice=sitting.practice)
    sitting.take_up(sitting.saver.start(save.card) if save.card else None)


def _keep_present_progress(sitting: Sitting) -> None:
    """A slip of the finger must not cost a hundred games."""
    level, percent = sitting.campaign.progress.standing
    name = _("Left at level {level}, {percent}").format(level=level, percent=signed(percent))
    if _write(sitting, name):
        sitting.screen.explain(_("Your former progress is kept: {name}.").format(name=name))


def _ask_which(sitting: Sitting) -> Save | None:
    saves = all_saves(sitting.screen.notice)
    if not saves:
        sitting.screen.explain(_("There are no saves yet."))
        return None
    show_numbered(sitting.screen, list(map(_described, saves)))
    by_name = {save_path(save.name): save for save in saves}
    question = _("Which save (a number or a name; Q goes back)?")
    while True:
        answer = sitting.console.text(question, may_leave=True)
        if (index := numbered_index(answer, len(saves))) is not None:
            return saves[index]
        if goes_back(answer):
            return None
        # Last, since a save called 2 or Q can still be had by its number.
        if named := by_name.get(save_path(clean_name(answer))):
            return named
        sitting.console.refuse(_("Please give a number or a name from the list, or Q."))


def _described(save: Save) -> str:
    level, percent = save.progress.standing
    parts = [_("{name}: level {level}").format(name=save.name, level=level), signed(percent)]
    if save.card:
        parts.append(_("turn {turn}").format(turn=save.card.game.card.turns_taken + 1))
    return ", ".join(parts + [_("practice")] * save.practice)
