"""Menu command 9: language and sound."""

from yahtz.files.places import settings_path
from yahtz.language import N_, _, use_language
from yahtz.store.settings import Settings, save_settings
from yahtz.ui.reveal.choices import marked_letter
from yahtz.ui.reveal.visit import Visit
from yahtz.ui.terminal.console import yes_answers
from yahtz.ui.terminal.keys import ESC
from yahtz.ui.terminal.screen import ACCENT, GOOD, Screen
from yahtz.ui.terminal.text import left

LANGUAGE_OPTIONS = {"en": N_("[E]nglish"), "fr": N_("[F]rench")}
SOUND_OPTIONS = {True: N_("[S]ound"), False: N_("[M]ute")}


def run_setup(visit: Visit) -> None:
    while _change_one(visit):
        pass
    # Stored even if nothing changed, since a missing file is what brings Setup up by itself.
    _keep(visit, visit.settings)


def _change_one(visit: Visit) -> bool:
    """False when the player leaves."""
    screen, settings = visit.screen, visit.settings
    screen.gap()
    screen.say(_("Setup"), ACCENT)
    _show_row(screen, {_(name): code == screen.language for code, name in LANGUAGE_OPTIONS.items()})
    _show_row(screen, {_(name): on == settings.sound for on, name in SOUND_OPTIONS.items()})
    languages = {marked_letter(_(name)): code for code, name in LANGUAGE_OPTIONS.items()}
    sounds = {marked_letter(_(name)): on for on, name in SOUND_OPTIONS.items()}
    question = _("A marked letter, or Y to leave?")
    while (answer := visit.console.answer(question)) not in (*languages, *sounds):
        if answer in (*yes_answers(), ESC):
            return False
        letters = " ".join([*languages, *sounds]).upper()
        visit.console.refuse(_("Please press one of {letters}, or Y.").format(letters=letters))
    if answer in languages:
        screen.language = languages[answer]
        use_language(screen.language)
        _keep(visit, settings._replace(language=languages[answer]))
    else:
        _keep(visit, settings._replace(sound=sounds[answer]))
        visit.beep()
    return True


def _show_row(screen: Screen, options: dict[str, bool]) -> None:
    if screen.brief:
        screen.say(", ".join(name + f" ({_('active')})" * on for name, on in options.items()) + ".")
        return
    switches = (
        screen.paint(f" (*) {left(name, 13)}", GOOD) if on else f" ( ) {left(name, 13)}"
        for name, on in options.items()
    )
    screen.draw(["".join(switches)])


def _keep(visit: Visit, settings: Settings) -> None:
    visit.settings = settings
    visit.saver.attempt(settings_path(), lambda: save_settings(settings))
