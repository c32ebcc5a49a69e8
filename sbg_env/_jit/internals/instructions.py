"""A few of the processor's instructions, in place of the kernels that stand for them."""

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


@intrinsic  # type: ignore[untyped-decorator]
def _add_rows(typing: Any, out: Any, weights: Any, inputs: Any, rows: Any) -> Any:
    """The sum stays in vector registers. No multiply is fused, so it rounds as the kernel does."""
    vector = ir.VectorType(ir.FloatType(), out.shape[0])

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        arrays = zip(signature.args[:3], arguments, strict=False)
        data = [context.make_array(kind)(context, builder, array).data for kind, array in arrays]
        target, matrix = (builder.bitcast(start, vector.as_pointer()) for start in data[:2])
        total = cgutils.alloca_once_value(builder, builder.load(target, align=4))
        left = cgutils.alloca_once_value(builder, arguments[3])
        with cgutils.for_range(builder, builder.ctpop(arguments[3])):
            bits = builder.load(left)
            builder.store(builder.and_(bits, builder.sub(bits, bits.type(1))), left)
            row = builder.cttz(bits, cgutils.true_bit)
            value = builder.load(builder.gep(data[2], [row]))
            one = builder.insert_element(vector(ir.Undefined), value, cgutils.int32_t(0))
            lanes = ir.Constant(ir.VectorType(cgutils.int32_t, vector.count), None)
            term = builder.load(builder.gep(matrix, [row]), align=4)
            term = builder.fmul(builder.shuffle_vector(one, one, lanes), term)
            builder.store(builder.fadd(builder.load(total), term), total)
        builder.store(builder.load(total), target, align=4)

    return types.none(out, weights, inputs, types.int64), generate


_INSTRUCTIONS: dict[str, Callable[..., Any]] = {
    "lowest": lambda bits: trailing_zeros(bits),
    "prefetch_line": lambda rows, offset: _prefetch(rows, offset),
    "add_rows": lambda out, weights, inputs, rows: _add_rows(out, weights, inputs, rows),
}


def register(function: Callable[..., Any]) -> None:
    """Let compiled code call the instruction that has this function's name."""
    instruction = _INSTRUCTIONS[function.__name__]
    overload(function, strict=False, jit_options={"_nrt": False})(lambda *_: instruction)
