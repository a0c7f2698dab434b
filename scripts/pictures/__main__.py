"""Rewrites the built-in library."""

from pathlib import Path

from scripts.pictures.gallery import SCENES, picture
from yahtz.reveal.library import BUILT_IN, pack

if __name__ == "__main__":
    size = Path(BUILT_IN).write_bytes(pack([picture(scene) for scene in SCENES]))
    print(f"Wrote {BUILT_IN}: {size:,} bytes.")
