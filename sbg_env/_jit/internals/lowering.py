"""Translates a kernel to LLVM, and says what is true of every kernel but Numba cannot assume.

No kernel counts from the end of an array, and none reads one field of a record through another.
"""

import operator
from typing import Any

from llvmlite import ir
from numba.core import cgutils, compiler, lowering, types
from numba.core import ir as numba_ir
from numba.core.compiler_machinery import register_pass
from numba.core.ir_utils import get_definition, guard
from numba.core.typed_passes import NativeLowering

# Numba's passes for closures, array expressions and other things that no kernel has.
_NEEDLESS = {"WithLifting", "InlineClosureLikes", "NopythonRewrites", "InlineOverloads"}


class _Arrays(lowering.Lower):  # type: ignore[misc]
    """Indices and slices are unsigned, and need no branches.

    With bounds checks on, a stray `NOBODY` used as an index is then caught too.
    """

    def lower_getitem(self, result: Any, expr: Any, value: Any, index: Any, signature: Any) -> Any:
        rows, position = signature.args
        if _is_packed(rows) and position == types.slice2_type:
            return self._slice(rows, self.loadvar(value.name), self.loadvar(index.name))
        return super().lower_getitem(result, expr, value, index, _unsigned(signature))

    def lower_setitem(self, target: Any, index: Any, value: Any, signature: Any) -> Any:
        rows, position, kind = (signature := _unsigned(signature)).args
        if position != types.uintp or not isinstance(kind, types.Record):
            return super().lower_setitem(target, index, value, signature)
        # Numba would copy a record byte by byte.
        find = self.context.get_function(operator.getitem, kind(rows, position))
        row = find(self.builder, (self.loadvar(target.name), self._cast_var(index, position)))
        size = cgutils.intp_t(kind.size)
        return cgutils.raw_memmove(self.builder, row, self.loadvar(value.name), size, 1)

    def loadvar(self, name: str) -> Any:
        """A packed array's stride is a constant, though Numba carries it as a variable."""
        value, kind = super().loadvar(name), self.typeof(name)
        if not _is_packed(kind):
            return value
        rows = self.context.make_array(kind)(self.context, self.builder, value)
        size = self.context.get_abi_sizeof(self.context.get_data_type(kind.dtype))
        rows.itemsize = self.context.get_constant(types.intp, size)
        rows.strides = cgutils.pack_array(self.builder, [rows.itemsize])
        rows.shape = cgutils.pack_array(self.builder, [rows.nitems])
        return rows._getvalue()

    def _slice(self, kind: Any, whole: Any, cut: Any) -> Any:
        builder = self.builder
        rows = self.context.make_array(kind)(self.context, builder, whole)
        cut = self.context.make_helper(builder, types.slice2_type, cut)
        stop = _least(builder, cut.stop, rows.nitems)
        start = _least(builder, cut.start, stop)
        rows.data = builder.gep(rows.data, [start], inbounds=True)
        rows.nitems = builder.sub(stop, start)
        rows.shape = cgutils.pack_array(builder, [rows.nitems])
        return rows._getvalue()


def _is_packed(kind: Any) -> bool:
    return isinstance(kind, types.Array) and kind.ndim == 1 and kind.layout == "C"


def _unsigned(signature: Any) -> Any:
    rows, position, *rest = signature.args
    if isinstance(rows, types.Array) and isinstance(position, types.Integer):
        return signature.replace(args=(rows, types.uintp, *rest))
    return signature


def _least(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.icmp_unsigned("<", a, b), a, b)


class _Squares(lowering.Lower):  # type: ignore[misc]
    """`x**2` is one multiplication. Numba's is a loop, which keeps its caller from vectorising."""

    def lower_binop(self, result: Any, expr: Any, operation: Any) -> Any:
        squared = operation is operator.pow and self.typeof(expr.rhs.name) == types.literal(2)
        if not squared or result != types.float64:
            return super().lower_binop(result, expr, operation)
        base = self._cast_var(expr.lhs, result)
        return self.builder.fmul(base, base)


class _Fields(lowering.Lower):  # type: ignore[misc]
    """Each access to a record is tagged with its field, so a write spoils no other field's value.

    Without the tags, LLVM reloads everything after each write, and vectorises few loops.
    """

    def lower_inst(self, inst: Any) -> None:
        block = self.builder.block
        done = len(block.instructions)
        super().lower_inst(inst)
        if field := self._field_of(inst):
            for step in block.instructions[done:]:
                if step.opname in ("load", "store") and not _is_local(step.operands[-1]):
                    step.set_metadata("tbaa", self._tag(field))

    def _field_of(self, inst: Any) -> str | None:
        """The field that a statement reads or writes, whole or by one element."""
        if isinstance(inst, numba_ir.SetAttr):
            return self._name(inst.target, inst.attr)
        read: Any = inst.value if isinstance(inst, numba_ir.Assign) else None
        if isinstance(inst, numba_ir.SetItem):
            read = self._source(inst.target)
        elif getattr(read, "op", "") == "getitem":
            read = self._source(read.value)
        return self._name(read.value, read.attr) if getattr(read, "op", "") == "getattr" else None

    def _source(self, rows: Any) -> Any:
        """The expression that an array of numbers inside a record came from."""
        kind = self.typeof(rows.name)
        plain = isinstance(kind, types.NestedArray) and isinstance(kind.dtype, types.Number)
        return guard(get_definition, self.func_ir, rows) if plain else None

    def _name(self, owner: Any, field: str) -> str | None:
        kind = self.typeof(owner.name)
        return f"{field} of {kind.size}" if isinstance(kind, types.Record) else None

    def _tag(self, field: str) -> Any:
        module, offset = self.module, cgutils.intp_t(0)
        kind = module.add_metadata([field, module.add_metadata(["records"]), offset])
        return module.add_metadata([kind, kind, offset])


def _is_local(address: Any) -> bool:
    while isinstance(address, ir.GEPInstr | ir.CastInstr):
        address = address.operands[0]
    return isinstance(address, ir.AllocaInstr)


class _Lower(_Arrays, _Fields, _Squares):
    """Numba's lowering, with all of the above."""


@register_pass(mutates_CFG=True, analysis_only=False)
class _KernelLowering(NativeLowering):  # type: ignore[misc]
    """The compiler's pass that uses `_Lower`."""

    _name = "sbg_env_lowering"
    lowering_class = _Lower


class KernelCompiler(compiler.CompilerBase):  # type: ignore[misc]
    """The pipeline of a kernel."""

    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_KernelLowering if step is NativeLowering else step, name)
            for step, name in pipeline.passes
            if step.__name__ not in _NEEDLESS
        ]
        pipeline.finalize()
        return [pipeline]
