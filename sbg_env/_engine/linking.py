"""Has Numba optimise a whole call graph once, instead of once for each function in it.

Left alone, Numba optimises and assembles every function together with all that it calls, so a
deep program is compiled many times over. Here a kernel is only translated to LLVM; the entry point
that reaches it does the rest. This is the one module that leans on Numba's internals.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import binding as llvm
from numba.core import compiler, config, lowering, registry, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_machinery import register_pass
from numba.core.typed_passes import NativeLowering
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

_TARGET = registry.cpu_target


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _EntryLibrary(JITCodeLibrary):  # type: ignore[misc]
    def finalize(self) -> None:
        self._exported = {f.name for f in self.get_defined_functions()}
        super().finalize()

    def _optimize_final_module(self) -> None:
        # LLVM drops unused arguments, which a `Table` is full of, only from private functions.
        for function in self.get_defined_functions():
            if function.name not in self._exported:
                function.linkage = "internal"
        options = llvm.create_pipeline_tuning_options(speed_level=3)
        options.loop_vectorization, options.inlining_threshold = True, 1000
        # Nearly every loop here runs only a few times, so unrolling adds only code and branches.
        options.loop_unrolling = options.loop_interleaving = False
        passes = llvm.create_pass_builder(_machine_without_gathers(self._codegen), options)
        passes.getModulePassManager().run(self._final_module, passes)


@cache
def _machine_without_gathers(codegen: Any) -> Any:
    """LLVM would vectorise short loops over records with gathers, which are slower than a loop."""
    triple, cpu, features = codegen.magic_tuple()
    if triple.startswith("x86_64"):
        features = ",".join(filter(None, [features, "+prefer-no-gather,+prefer-no-scatter"]))
    return llvm.Target.from_triple(triple).create_target_machine(cpu, features, opt=3)


class EntryCompiler(compiler.Compiler):  # type: ignore[misc]
    """The pipeline of an entry point."""

    def compile_extra(self, func: Callable[..., Any]) -> Any:
        self.state.library = _EntryLibrary(self.state.targetctx.codegen(), func.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(func)


class _Lower(lowering.Lower):  # type: ignore[misc]
    """No kernel counts from the end of an array, so no index needs the code that allows for it.

    With bounds checks on, a stray `NOBODY` used as an index is then caught too.
    """

    def lower_getitem(self, result: Any, expr: Any, value: Any, index: Any, signature: Any) -> Any:
        rows, position = signature.args
        if isinstance(rows, types.Array) and isinstance(position, types.Integer):
            signature = signature.replace(args=(rows, types.uintp))
        return super().lower_getitem(result, expr, value, index, signature)


@register_pass(mutates_CFG=True, analysis_only=False)
class _KernelLowering(NativeLowering):  # type: ignore[misc]
    _name = "sbg_env_lowering"
    lowering_class = _Lower


class _KernelCompiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_KernelLowering if step is NativeLowering else step, name)
            for step, name in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]


def register(function: Callable[..., Any]) -> None:
    """Let compiled code call `function`."""

    @cache
    def translate(arguments: tuple[Any, ...]) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt = False
        flags.error_model = "numpy"
        flags.boundscheck = bool(config.BOUNDSCHECK)
        library = _KernelLibrary(_TARGET.target_context.codegen(), function.__qualname__)
        contexts = _TARGET.typing_context, _TARGET.target_context
        return compiler.compile_extra(
            *contexts, function, arguments, None, flags, {}, library, _KernelCompiler
        )

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
            return None if kws else translate(tuple(map(_widened, args))).signature

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        result = translate(tuple(signature.args))
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, arguments)

    infer_global(function, types.Function(Template))
    lower_builtin(function, types.VarArg(types.Any))(call)


def _widened(kind: Any) -> Any:
    """One type for all kinds of number, so that each kernel is translated once."""
    kind = types.unliteral(kind)
    if isinstance(kind, types.IntEnumMember | types.Integer) and kind != types.uint64:
        return types.int64
    return types.float64 if isinstance(kind, types.Float) else kind
