"""The percentage, from -100 to +100, a cell to every ten."""

from yahtz.language import _
from yahtz.reveal.progress import Standing
from yahtz.ui.draw.card import signed
from yahtz.ui.draw.panel import PANEL_WIDTH, figure
from yahtz.ui.terminal.screen import GOOD, Screen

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
        "-100%".ljust(CELLS) + "0" + "+100%".rjust(CELLS),
    ]
