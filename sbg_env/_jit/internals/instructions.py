"""Two of the processor's instructions, in place of the kernels that stand for them."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, overload


@intrinsic  # type: ignore[untyped-decorator]
def _prefetch(typing: Any, rows: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(rows)(context, builder, arguments[0]).data
        address = builder.gep(builder.bitcast(data, cgutils.voidptr_t), [arguments[1]])
        kind = ir.FunctionType(ir.VoidType(), [address.type] + [cgutils.int32_t] * 3)
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        read, second_level, of_data = (cgutils.int32_t(flag) for flag in (0, 2, 1))
        builder.call(hint, [address, read, second_level, of_data])

    return types.none(rows, types.int64), generate


_INSTRUCTIONS: dict[str, Callable[..., Any]] = {
    "lowest": lambda bits: trailing_zeros(bits),
    "prefetch_line": lambda rows, offset: _prefetch(rows, offset),
}


def register(function: Callable[..., Any]) -> None:
    """Let compiled code call the instruction that has this function's name."""
    instruction = _INSTRUCTIONS[function.__name__]
    overload(function, strict=False, jit_options={"_nrt": False})(lambda *_: instruction)
