"""Compiles the French catalogue, and lists the messages that it lacks or no longer needs.

Run `python -m scripts.catalogue` after editing yahtz.po. It stands in for gettext's xgettext and
msgfmt, so that no one need install them; they work on the same files.
"""

import ast
import json
import struct
import sys
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "yahtz"
SOURCE = PACKAGE / "locale/fr/LC_MESSAGES/yahtz.po"
COMPILED = SOURCE.with_suffix(".mo")
MO_MAGIC = 0x950412DE
# How many texts each marking function takes, and what joins a singular and plural in a .mo file.
FORMS_TAKEN, FORM_SEPARATOR = {"_": 1, "N_": 1, "ngettext": 2}, "\0"


def marked_messages() -> list[str]:
    """Return the texts passed to `_`, `N_` and `ngettext` anywhere in the package, each once."""
    found = (
        FORM_SEPARATOR.join(map(ast.literal_eval, node.args[:count]))
        for path in sorted(PACKAGE.rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and (count := FORMS_TAKEN.get(getattr(node.func, "id", "")))
        and isinstance(node.args[0], ast.Constant)
    )
    return list(dict.fromkeys(found))


def translations() -> dict[str, str]:
    """Read the .po file, and return the French text for each English message."""
    texts: list[str] = []
    for line in SOURCE.read_text("utf-8").splitlines():
        keyword, _space, rest = line.partition(" ")
        if keyword in ("msgid", "msgstr", "msgstr[0]"):
            texts.append(json.loads(rest))
        elif keyword in ("msgid_plural", "msgstr[1]"):
            texts[-1] += FORM_SEPARATOR + json.loads(rest)
        elif line.startswith('"'):
            texts[-1] += json.loads(line)
    return dict(zip(texts[::2], texts[1::2], strict=True))


def compiled(catalogue: dict[str, str]) -> bytes:
    """Return the catalogue as the bytes of a GNU .mo file, without the optional hash table."""
    originals = sorted(catalogue, key=str.encode)
    texts = [text.encode() for text in (*originals, *map(catalogue.__getitem__, originals))]
    count, index, position = len(originals), b"", 28 + 8 * len(texts)
    for text in texts:
        index += struct.pack("<2I", len(text), position)
        position += len(text) + 1
    head = struct.pack("<7I", MO_MAGIC, 0, count, 28, 28 + 8 * count, 0, 0)
    return head + index + b"".join(text + b"\0" for text in texts)


def main() -> int:
    """Write the .mo file, and return 1 after listing any missing or unused messages, or else 0."""
    catalogue, wanted = translations(), marked_messages()
    COMPILED.write_bytes(compiled(catalogue))
    missing = [message for message in wanted if not catalogue.get(message)]
    unused = [message for message in catalogue if message and message not in wanted]
    for fault, messages in (("missing", missing), ("unused", unused)):
        for message in messages:
            print(f"{fault}: {json.dumps(message)}")
    return 1 if missing or unused else 0


if __name__ == "__main__":
    sys.exit(main())
