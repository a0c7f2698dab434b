"""The percentage, from -100 to +100, a cell to every ten."""

from yahtz.language import N_, _
from yahtz.reveal.progress import GAINS_OVER, LOSES_UNDER, Standing
from yahtz.ui.draw.card import signed
from yahtz.ui.draw.panel import PANEL_WIDTH, figure
from yahtz.ui.terminal.screen import GOOD, Screen

PERCENTAGE_CAVEAT = N_("Until the last turn, the coach ignores that 180 to 220 points all earn 0%.")
COLD = "1;31"
CELLS = PANEL_WIDTH // 2


def thermometer(screen: Screen, standing: Standing) -> list[str]:
    full, empty, zero = "█·┃" if screen.rich else "#.|"
    # Any move from zero shows, and only 100 fills the tube.
    size = abs(standing.percent)
    filled = max(size * CELLS // 100, min(size, 1))
    below, above = (filled, 0) if standing.percent < 0 else (0, filled)
    cold = empty * (CELLS - below) + screen.paint(full * below, COLD)
    warm = screen.paint(full * above, GOOD) + empty * (CELLS - above)
    return [
        figure(_("Level {level}").format(level=standing.level), signed(standing.percent)),
        cold + zero + warm,
        signed(-100).ljust(CELLS) + "0" + signed(100).rjust(CELLS),
        _("Total under {low} loses").format(low=LOSES_UNDER),
        _("Total over {high} gains").format(high=GAINS_OVER),
    ]
