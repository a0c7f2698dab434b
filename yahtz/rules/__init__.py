"""The rule sets, one to a module. Nothing here prints, reads input or opens a file."""

from yahtz.rules.base import Rules
from yahtz.rules.classic import CLASSIC
from yahtz.rules.reveal import REVEAL
from yahtz.rules.standard import STANDARD

RULE_SETS: dict[str, Rules] = {rules.name: rules for rules in (CLASSIC, STANDARD, REVEAL)}
