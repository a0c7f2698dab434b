"""One file to a rule set. Nothing here prints, reads or opens a file."""

from yahtz.rules.base import Rules
from yahtz.rules.classic import CLASSIC
from yahtz.rules.reveal import REVEAL
from yahtz.rules.standard import STANDARD

RULE_SETS: dict[str, Rules] = {rules.name: rules for rules in (CLASSIC, STANDARD, REVEAL)}
