"""Where results go."""

import itertools
import re
from pathlib import Path

RUNS = Path("runs")
AGENT_FILE = "agent.json"


def free_folder(stem: str) -> Path:
    names = (RUNS / f"{stem}-{number}" for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def in_use(folder: Path) -> bool:
    return folder.exists() and (not folder.is_dir() or any(folder.iterdir()))


def seed_folder(folder: Path, seed: int) -> Path:
    return folder / f"seed-{seed}"


def seed_folders(folder: Path) -> dict[int, Path]:
    """The runs that `sbg train --seeds` left in a folder, in the order of their seeds."""
    matches = (re.fullmatch(r"seed-(\d+)", path.name) for path in folder.glob("seed-*/"))
    return dict(sorted((int(match[1]), folder / match[0]) for match in matches if match))
