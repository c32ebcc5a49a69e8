"""Annotated classes that give both a NumPy record dtype and a type for mypy."""

import math
import threading
from collections.abc import Iterator
from enum import IntEnum
from typing import Annotated, Any, ClassVar, Protocol, TypeVar, get_args, get_origin, overload

import numpy as np

T = TypeVar("T")

LINE = 64  # Bytes, in the processor's cache.
LANES = 8  # The floats in its widest vector.

_per_thread = threading.local()
_SCALARS: dict[Any, Any] = {float: np.float64, int: np.int32, bool: np.bool_}


Long = Annotated[int, np.int64]
Short = Annotated[int, np.int16]
Byte = Annotated[int, np.int8]  # Numba has no arrays of `bool` inside a record.


class Rows(Protocol[T]):
    """A one-dimensional array. As a field it is `Annotated[Rows[T], length]`."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...
    def __setitem__(self, index: Any, value: Any, /) -> None: ...
    @overload
    def __getitem__(self, index: int, /) -> T: ...
    @overload
    def __getitem__(self, index: slice, /) -> "Rows[T]": ...


class Record:
    """Subclasses are never instantiated: their values are elements of record arrays."""

    dtype: ClassVar[np.dtype[Any]]  # Its fields are attributes, as they are in compiled code.
    _nested: ClassVar[np.dtype[Any]]  # Unlike `dtype`, this keeps its alignment inside another.

    def __init_subclass__(cls, whole_lines: bool = False) -> None:
        fields = [(name, _dtype_of(hint)) for name, hint in cls.__annotations__.items()]
        if whole_lines:  # So that a field is in the same line of the cache in each record.
            fields.append(("spare", (np.uint8, -np.dtype(fields, align=True).itemsize % LINE)))
        cls._nested = np.dtype(fields, align=True)
        cls.dtype = np.dtype((np.record, cls._nested))

    @classmethod
    def zeros(cls, *shape: int) -> Any:
        """A new array of these records."""
        return np.zeros(shape, cls.dtype)

    @classmethod
    def aligned(cls, *shape: int) -> Any:
        """As `zeros`, but it begins a line of the cache."""
        return np.ndarray(shape, cls.dtype, aligned_bytes(math.prod(shape) * cls.dtype.itemsize))

    @classmethod
    def for_thread(cls) -> Any:
        """An array of one such record that belongs to this thread, to use as scratch space."""
        own: dict[Any, Any] = _per_thread.__dict__
        if cls not in own:
            own[cls] = cls.aligned(1)
        return own[cls]


def aligned_bytes(count: int) -> Any:
    room = np.zeros(count + LINE, np.uint8)
    return room[-room.ctypes.data % LINE :][:count]


def clone(records: Any) -> Any:
    """Copy a contiguous record array as bytes; NumPy's own copy goes field by field."""
    return np.ndarray(records.shape, records.dtype, bytearray(records.view(np.uint8)))


def restored(array: Any, record: type[Record]) -> Any:
    """An unpickled array may be shared or read-only, and has only an equal of Numba's dtype."""
    return clone(np.ascontiguousarray(array)).view(record.dtype)


def join(parts: list[Any], record: type[Record]) -> Any:
    """Contiguous record arrays, end to end."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(record.dtype)


def _dtype_of(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        inner, detail = get_args(hint)
        return (_dtype_of(get_args(inner)[0]), (detail,)) if get_origin(inner) is Rows else detail
    if issubclass(hint, Record):
        return hint._nested
    return np.int32 if issubclass(hint, IntEnum) else _SCALARS.get(hint, hint)
