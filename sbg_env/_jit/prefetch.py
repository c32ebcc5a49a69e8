"""Asks the processor to fetch memory early. A batch is far larger than its caches."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from sbg_env._jit.records import LINE, Rows

_MOST = 192  # Lines at a time; more would only wait their turn.


def prefetch(rows: Rows[Any], lines: int = 0) -> None:
    """A hint, which changes nothing. Given `lines`, it asks for only the start of each row."""


@overload(prefetch, strict=False, jit_options={"_nrt": False})  # type: ignore[untyped-decorator]
def _prefetch_compiled(rows: Any, lines: Any = 0) -> Any:
    def each_line(rows: Any, lines: Any = 0) -> None:
        for offset in range(0, 0 if lines else min(rows.nbytes, _MOST * LINE), LINE):
            _prefetch_line(rows, offset)
        for row in range(min(len(rows), _MOST // lines) if lines else 0):
            for line in range(lines):
                _prefetch_line(rows, row * rows.itemsize + line * LINE)

    return each_line


@intrinsic  # type: ignore[untyped-decorator]
def _prefetch_line(typing: Any, rows: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(rows)(context, builder, arguments[0]).data
        address = builder.gep(builder.bitcast(data, cgutils.voidptr_t), [arguments[1]])
        kind = ir.FunctionType(ir.VoidType(), [address.type] + [cgutils.int32_t] * 3)
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        read, second_level, of_data = (cgutils.int32_t(flag) for flag in (0, 2, 1))
        builder.call(hint, [address, read, second_level, of_data])

    return types.none(rows, types.int64), generate
