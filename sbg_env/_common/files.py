"""Writes files so that a crash never leaves half of one."""

import glob
import json
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

MOST_TEXT = 10**6  # In bytes.


def write_atomically(path: Path, content: bytes | str) -> None:
    """A link's target is written, and a file keeps its permissions."""
    target = check_writable(path)
    raw = content.encode() if isinstance(content, str) else content
    stem = f".{target.name[:50]}"
    draft = target.with_name(f"{stem}.{secrets.token_hex(4)}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        for old in target.parent.glob(f"{glob.escape(stem)}.*.tmp"):  # Left by a kill.
            with suppress(OSError):
                old.unlink()
        while not _replace(target, draft, raw):
            pass
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(target: Path, draft: Path, content: bytes) -> bool:
    """False if another writer of the same file took this draft for an old one."""
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    with suppress(OSError):  # There may be no such file yet.
        shutil.copymode(target, draft)
    with suppress(FileNotFoundError):
        draft.replace(target)
        return True
    return False


def check_writable(path: Path) -> Path:
    """Raises `OSError` if writing would fail or do harm. Returns the path, links followed."""
    target = Path(os.path.realpath(path))
    found = next(place for place in (target, *target.parents) if os.path.exists(place))  # noqa: PTH110
    if found == target and not found.is_file():
        raise OSError(f"cannot write {path}: it is {'a folder' if found.is_dir() else 'a device'}")
    if found != target and not found.is_dir():
        raise OSError(f"cannot write {path}: {found} is not a folder")
    if not os.access(found, os.W_OK) or (found == target and not found.stat().st_mode & 0o222):
        raise OSError(f"cannot write {path}: {'it' if found == target else found} is read-only")
    return target


def write_json(path: Path, data: Any) -> None:
    write_atomically(path, json.dumps(data, indent=1, ensure_ascii=False) + "\n")


def read_text(path: Path) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark."""
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_TEXT + 1)
        if len(raw) > MOST_TEXT:
            raise ValueError(f"{path} is larger than {MOST_TEXT // 10**6} MB")
        return raw.decode(json.detect_encoding(raw))
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 or UTF-16 text; save it as UTF-8") from None


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is not valid JSON: {error}") from None
