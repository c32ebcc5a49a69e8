"""Where results go."""

import itertools
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from sbg_env.toolkit.running import check_writable

RUNS = Path("runs")
_LOCK = ".lock"


@contextmanager
def claimed(folder: Path | None, stem: str) -> Iterator[Path]:
    """A folder, by default a new one, that no other command can write to meanwhile.

    A new one goes again if nothing has been put in it by the end.
    """
    target = folder or RUNS
    made = [path for path in (target, *target.parents) if not path.exists()]
    if folder is None:
        made.insert(0, folder := _new_folder(stem))
    if folder.is_file():
        raise ValueError(f"{folder} is a file; --out names a folder")
    check_writable(folder / _LOCK)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout:
        raise ValueError(f"{folder} is in use by another command that is still running") from None
    try:
        with lock:
            yield folder
    finally:
        with suppress(OSError):
            (folder / _LOCK).unlink(missing_ok=True)
            for path in made:
                path.rmdir()


def _new_folder(stem: str) -> Path:
    check_writable(RUNS / _LOCK).parent.mkdir(parents=True, exist_ok=True)
    names = (RUNS / f"{stem}-{number}" for number in itertools.count(1))
    while True:
        with suppress(FileExistsError):  # Of two commands that try one name, only one makes it.
            (folder := next(names)).mkdir(parents=True)
            return folder


def in_use(folder: Path) -> bool:
    """A lock and half-written drafts, which a kill leaves, do not count."""
    files = folder.iterdir() if folder.is_dir() else ()
    return folder.is_file() or any(not (f.name == _LOCK or f.match(".*.tmp")) for f in files)


def seed_folder(folder: Path, seed: int) -> Path:
    return folder / f"seed-{seed}"


def seed_folders(folder: Path) -> dict[int, Path]:
    """The runs that `sbg train --seeds` left in a folder, in the order of their seeds."""
    matches = (re.fullmatch(r"seed-(\d+)", path.name) for path in folder.glob("seed-*/"))
    return dict(sorted((int(match[1]), folder / match[0]) for match in matches if match))
