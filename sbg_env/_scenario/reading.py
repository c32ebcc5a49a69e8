"""Turns a file or a mapping into plain data with folded keys, within limits on its size.

Files are read as a stream of YAML events. That gives line numbers, finds doubled keys, builds no
object but dicts, lists and strings, and can stop early. The schema gives each string its type, so
a model may be called `no` or `007`.
"""

import json
import math
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import yaml

from sbg_env._common.wording import decimal_comma, fold
from sbg_env._scenario.limits import MAX_BYTES, MAX_DEPTH, MAX_KEYS, MAX_TEXT, MAX_VALUES, too_many
from sbg_env._scenario.source import BARE, Place, Source

_USUAL_BYTES = 2**16  # A read allocates all that it asks for.
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# YAML allows no tab even on a line that is blank, or only a comment.
_IDLE_TABS = re.compile(r"(?<![^\r\n]) *+\t[ \t]*+(?![^\r\n#])")
_NULLS = {"", "~", "null", "Null", "NULL"}
_PLAIN_TAGS = {None, "!"} | {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")
}


class _Pairs(list[tuple[Any, Any]]):
    """A mapping as it was written, doubled keys and all."""


class _Node(NamedTuple):
    """A value in a file, and its line."""

    value: Any
    line: int


def read_file(path: Path, name: str | None = None) -> Source:
    source = Source(name or str(path))
    try:
        with path.open("rb") as file:
            raw = file.read(_USUAL_BYTES)
            raw += file.read(MAX_BYTES + 1 - len(raw)) if len(raw) == _USUAL_BYTES else b""
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise source.refuse((), f"cannot be read: {reason}") from None
    return read_bytes(raw, source.name)


def read_bytes(raw: bytes, name: str) -> Source:
    source = Source(name)
    if len(raw) > MAX_BYTES:
        raise source.refuse((), f"the file is larger than {MAX_BYTES // 10**6} MB")
    source.data = _Flattener(source).plain(_parse(_decode(raw, source), source), ())
    return source


def read_mapping(mapping: Mapping[str, Any], name: str = "scenario") -> Source:
    source = Source(name)
    source.data = _Flattener(source).plain(mapping, ())
    return source


def _decode(raw: bytes, source: Source) -> str:
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        cause = "this is not UTF-8 or UTF-16 text; save it as UTF-8"
        raise source.refuse((), cause, raw.count(b"\n", 0, error.start) + 1) from None
    # Word processors and web pages leave no-break spaces; old editors, an end-of-file mark.
    return _IDLE_TABS.sub("", text.replace("\N{NO-BREAK SPACE}", " ").rstrip("\x1a"))


def _parse(text: str, source: Source) -> Any:
    try:
        return _Parser(text, source).document()
    except yaml.YAMLError as error:
        try:  # A few JSON files are not YAML: those with surrogate pairs, for one.
            return json.loads(text, object_pairs_hook=_Pairs)
        except (ValueError, RecursionError):
            raise _syntax_error(error, text, source) from None


def _syntax_error(error: yaml.YAMLError, text: str, source: Source) -> Exception:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        line = text.encode().count(b"\n", 0, getattr(error, "position", 0)) + 1
        return source.refuse((), f"not valid YAML: {str(error).splitlines()[0]}", line)
    mark, cause = error.problem_mark, f"not valid YAML: {error.problem}"
    if error.context and error.context_mark and error.context_mark.line != mark.line:
        cause += f" ({error.context} from line {error.context_mark.line + 1})"
    lines = text.splitlines()[: mark.line + 1]
    if "\t" in "".join(lines[mark.line :])[: mark.column + 1]:
        cause += "; indent with spaces, not tabs"
    elif stray := re.search(r"^[ \t]*(```|//)", text, re.MULTILINE):
        line = text.count("\n", 0, stray.start()) + 1
        cause += f"; remove the {stray[1]} on line {line}, or start that line with #"
    elif tight := re.search(r"^[ -]*(\w+):[^\s/]", "\n".join(lines[max(mark.line - 1, 0) :]), re.M):
        cause += f"; put a space after the colon of {tight[1]!r}"
    elif "mapping values are not allowed" in cause:
        cause += "; check the indentation, and put any text that has a colon in quotes"
    return source.refuse((), cause, mark.line + 1)


class _Parser:
    """Builds a tree of `_Node`s, in which an alias shares its anchor's value."""

    def __init__(self, text: str, source: Source) -> None:
        self._text, self._source = text, source
        self._events: Iterator[Any] = yaml.parse(text, _LOADER)
        self._anchors: dict[str, _Node] = {}
        self._count = 0

    def document(self) -> _Node | None:
        found = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, 0)
                if found is not None and node.value is not None:
                    raise self._source.refuse((), "a file holds only one scenario", node.line)
                found = found if node.value is None else node
        return found

    def _node(self, event: Any, depth: int) -> _Node:
        line = event.start_mark.line + 1
        self._count += 1
        _check_size(self._source, self._count, depth, line)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._source.refuse((), f"*{event.anchor} has no anchor before it", line)
            return _Node(self._anchors[event.anchor].value, line)
        if event.tag not in _PLAIN_TAGS:
            raise self._source.refuse((), f"the tag {event.tag} is not allowed", line)

        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = None if event.implicit[0] and event.value in _NULLS else event.value
        else:
            value = []
            is_mapping, key = isinstance(event, yaml.MappingStartEvent), event
            while not isinstance(child := next(self._events), yaml.CollectionEndEvent):
                value.append(self._node(child, depth + 1))
                if is_mapping and len(value) % 2 == 0 and self._is_bare(key, child):
                    value[-1] = value[-1]._replace(value=BARE)
                key = child
            if is_mapping:
                value = _Pairs(zip(value[::2], value[1::2], strict=True))
        if event.anchor:
            self._anchors[event.anchor] = _Node(value, line)
        return _Node(value, line)

    def _is_bare(self, key: Any, value: Any) -> bool:
        """Whether a key has neither a value nor a colon, as in `{kind: water, deep}`."""
        empty = isinstance(value, yaml.ScalarEvent) and value.implicit[0] and not value.value
        return bool(empty and ":" not in self._text[key.end_mark.index : value.end_mark.index])


class _Flattener:
    """Copies a tree into fresh dicts and lists, counting what its aliases expand to."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._count = 0

    def plain(self, value: Any, place: Place, merges: int = 0) -> Any:
        line = 0
        if isinstance(value, _Node):
            value, line = value
            self._source.lines.setdefault(place, line)
        self._count += 1
        _check_size(self._source, self._count, len(place) + merges, line)
        if isinstance(value, str):
            if len(value) > MAX_TEXT:
                raise self._source.refuse(place, f"text may be {MAX_TEXT:,} characters at most")
            return value
        if isinstance(value, np.ndarray | np.generic):
            _check_size(self._source, self._count + value.size, 0, line)
            value = value.tolist()
        if isinstance(value, _Pairs):
            return self._mapping(value, place, merges)
        if isinstance(value, Mapping):
            return self._mapping(list(value.items()), place, merges)
        if isinstance(value, list | tuple):
            return [self.plain(item, (*place, index), merges) for index, item in enumerate(value)]
        return self._scalar(value, place)

    def _scalar(self, value: Any, place: Place) -> Any:
        if isinstance(value, int | Fraction) and not -1e300 < value < 1e300:
            return math.inf  # Python would refuse even to print it.
        if isinstance(value, Decimal | Fraction):
            return str(value) if isinstance(value, Decimal) else float(value)
        if value is None or value is BARE or isinstance(value, str | int | float):
            return value
        self._source.complain(place, f"a value of type {type(value).__name__} cannot be used")
        self._source.lose(place)
        return None

    def _mapping(self, pairs: list[tuple[Any, Any]], place: Place, merges: int) -> dict[str, Any]:
        if len(pairs) > MAX_KEYS:
            raise self._source.refuse(place, too_many("keys in a mapping", len(pairs), MAX_KEYS))
        own: dict[str, Any] = {}
        bases = []
        for written, value in pairs:
            text, line = written if isinstance(written, _Node) else (written, 0)
            self._count += 1
            if not isinstance(text, str | int | float) or _is_vast(text):
                self._source.complain(place, "a key must be a word", line)
            elif cause := _misread(text, value, own):
                self._source.complain(place, cause, line)
                self._source.lose((*place, fold(str(text).partition(":")[0])))
            elif text == "<<":
                bases.append(value)
            elif (key := fold(str(text)[:200])) in own:
                first = self._source.lines[(*place, key)]
                also = f", first on line {first}" if first != line else ""
                self._source.complain(place, f"the key {key!r} is given twice{also}", line)
                self._source.lose_double((*place, key))
            else:
                self._source.lines.setdefault((*place, key), line)
                own[key] = self.plain(value, (*place, key), merges)
        for base in bases:
            merged = self.plain(base, place, merges + 1)
            for mapping in merged if isinstance(merged, list) else [merged]:
                if not isinstance(mapping, dict):
                    raise self._source.refuse(place, "only mappings can be merged with <<")
                own = mapping | own
        return own


def _misread(key: Any, value: Any, before: dict[str, Any]) -> str | None:
    """What was meant, where YAML has made a key of a part of something else."""
    if not (isinstance(value, _Node) and value.value is BARE):
        return None
    name, colon, rest = str(key).partition(":")
    if colon:
        return f"put a space after the colon: {f'{name}: {rest}'[:60]!r}"
    last = str(next(reversed(before.values()), ""))
    if re.fullmatch(r"[+-]?\d+", last) and name[:1].isdecimal():
        return decimal_comma(f"{last},{name}")
    return None


def _is_vast(key: str | float) -> bool:
    return isinstance(key, int) and abs(key) > 1e300


def _check_size(source: Source, count: int, depth: int, line: int) -> None:
    if count > MAX_VALUES:
        raise source.refuse((), f"too large: over {MAX_VALUES:,} values, counting aliases", line)
    if depth > MAX_DEPTH:
        raise source.refuse((), f"nested more than {MAX_DEPTH} deep", line)
