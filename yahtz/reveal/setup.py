"""Menu command 9: language and sound."""

from yahtz.language import N_, _, use_language
from yahtz.reveal.menu import marked_letter
from yahtz.reveal.state import RevealState
from yahtz.store.settings import Settings, save_settings
from yahtz.terminal.console import yes_answers
from yahtz.terminal.keys import ESC
from yahtz.terminal.screen import ACCENT, GOOD, Screen
from yahtz.terminal.text import left

LANGUAGE_OPTIONS = {"en": N_("[E]nglish"), "fr": N_("[F]rench")}
SOUND_OPTIONS = {True: N_("[S]ound"), False: N_("[M]ute")}


def run_setup(state: RevealState) -> None:
    """Let the player change the language and the sound, and save them even if unchanged."""
    while _ask_for_change(state):
        pass
    # Stored even if nothing changed, since a missing file is what brings Setup up by itself.
    _save_settings(state, state.settings)


def _ask_for_change(state: RevealState) -> bool:
    """Show the settings and apply one answer. Return False if the player leaves instead."""
    screen, settings = state.screen, state.settings
    screen.gap()
    screen.say(_("Setup"), ACCENT)
    _show_options(
        screen, {_(name): code == screen.language for code, name in LANGUAGE_OPTIONS.items()}
    )
    _show_options(screen, {_(name): on == settings.sound for on, name in SOUND_OPTIONS.items()})
    languages = {marked_letter(_(name)): code for code, name in LANGUAGE_OPTIONS.items()}
    sounds = {marked_letter(_(name)): on for on, name in SOUND_OPTIONS.items()}
    question = _("A marked letter to change it, or Y to go on?")
    while (answer := state.answer(question)) not in (*languages, *sounds):
        if answer in (*yes_answers(), ESC):
            return False
        letters = " ".join([*languages, *sounds]).upper()
        state.console.refuse(_("Please press one of {letters}, or Y.").format(letters=letters))
    if answer in languages:
        screen.language = languages[answer]
        use_language(screen.language)
        _save_settings(state, settings._replace(language=languages[answer]))
    else:
        _save_settings(state, settings._replace(sound=sounds[answer]))
        state.beep()
    return True


def _show_options(screen: Screen, options: dict[str, bool]) -> None:
    """Show a row of options, marking the one that is active."""
    if screen.brief:
        screen.say(", ".join(name + f" ({_('active')})" * on for name, on in options.items()) + ".")
        return
    switches = (
        screen.paint(f" (*) {left(name, 13)}", GOOD) if on else f" ( ) {left(name, 13)}"
        for name, on in options.items()
    )
    screen.draw(["".join(switches)])


def _save_settings(state: RevealState, settings: Settings) -> None:
    state.settings = settings
    save_settings(state.app.saver, settings)
