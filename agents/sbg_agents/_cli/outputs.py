"""`--out`: the files that a command may write, and may replace."""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sbg_env.toolkit.running import check_writable


def home(path: Path | None) -> Path | None:
    """The shell leaves the `~` in `--out=~/game.json` as it is."""
    return path and Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises for an unknown user)


def _is_record(content: bytes) -> bool:
    with suppress(ValueError, RecursionError):
        data = json.loads(content)
        return isinstance(data, dict) and {"position", "orders"} <= data.keys()
    return False


# By suffix: what is written, and how to tell that an older file is one too.
_KINDS: dict[str, tuple[str, Callable[[bytes], bool]]] = {
    ".json": ("a game's record", _is_record),
    ".html": ("one of our pages", lambda content: b'<link rel="icon" href="data:,">' in content),
    ".svg": ("an SVG picture", lambda content: b"<svg" in content),
    ".png": ("a PNG picture", lambda content: content.startswith(b"\x89PNG")),
    ".gif": ("a GIF", lambda content: content.startswith(b"GIF8")),
}


def check_out(out: Path | None, kinds: str) -> None:
    """Before any work is done. `kinds` lists the suffixes in words, as in "a .gif or .html"."""
    if out is None:
        return
    if out.suffix.lower() not in re.findall(r"\.\w+", kinds):
        raise ValueError(f"--out is {kinds} file, not {out.name!r}")
    kind, is_one = _KINDS[out.suffix.lower()]
    if check_writable(out).exists() and (content := out.read_bytes()) and not is_one(content):
        raise ValueError(f"--out would overwrite {out}, which is not {kind}; give another name")
