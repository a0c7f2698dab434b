"""Reads `--dice @FILE`."""

from io import BytesIO

from yahtz.dice import parse_faces
from yahtz.errors import YahtzError, cause
from yahtz.ui.terminal.lines import read_lines

LARGEST_FILE = 1 << 20


def read_dice_file(path: str) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise YahtzError(f"Cannot read {path} ({cause(error)}).") from None
    if len(data) > LARGEST_FILE:
        raise YahtzError(f"{path} is larger than 1 MiB, the limit for dice.")
    faces = []
    for number, line in enumerate(read_lines(BytesIO(data).read, 3 * LARGEST_FILE), start=1):
        if line.replace(",", "").strip() not in ("", "#") and not line.lstrip().startswith("# "):
            try:
                faces.append(parse_faces(line))
            except ValueError as error:
                raise YahtzError(f"{path}, line {number}: {error}.") from None
    if not faces:
        raise YahtzError(f"{path} holds no dice.")
    return "".join(faces)
