"""Has Numba optimise a whole call graph once, instead of once for each function in it.

Left alone, Numba optimises and assembles every function together with all that it calls, so a
deep program is compiled many times over. Here a kernel is only translated to LLVM; the entry point
that reaches it does the rest.
"""

import gc
from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import binding as llvm
from numba.core import compiler, config, registry, types
from numba.core.codegen import JITCodeLibrary
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from sbg_env._jit.internals.lowering import KernelCompiler

_TARGET = registry.cpu_target


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    """One kernel, with only a note of what it calls."""

    def finalize(self) -> None:
        self._finalized = True


class _EntryLibrary(JITCodeLibrary):  # type: ignore[misc]
    """An entry point, linked with every kernel that it reaches and optimised as one."""

    def finalize(self) -> None:
        self._exported = {f.name for f in self.get_defined_functions()}
        reached = _reached(self)
        kernels = [k._final_module for k in reached if isinstance(k, _KernelLibrary)]
        if kernels:
            self._final_module.link_in(_linked(kernels))
        self._linking_libraries = [k for k in reached if not isinstance(k, _KernelLibrary)]
        super().finalize()

    def _optimize_final_module(self) -> None:
        # LLVM drops unused arguments, which a `Table` is full of, only from private functions.
        for function in self.get_defined_functions():
            if function.name not in self._exported:
                function.linkage = "internal"
        options = llvm.create_pipeline_tuning_options(speed_level=3)
        options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = True
        options.loop_interleaving = False  # Nearly every loop is too short to gain by it.
        options.inlining_threshold = 1000
        passes = llvm.create_pass_builder(_machine_without_gathers(self._codegen), options)
        passes.getModulePassManager().run(self._final_module, passes)


def _reached(entry: _EntryLibrary) -> list[Any]:
    """What an entry point calls, itself or through kernels, each once."""
    reached = list(dict.fromkeys(entry._linking_libraries))
    for library in reached:  # It grows on the way.
        if isinstance(library, _KernelLibrary):
            reached += [k for k in dict.fromkeys(library._linking_libraries) if k not in reached]
    return reached


def _linked(modules: list[Any]) -> Any:
    """By halves, since each link takes time in proportion to the module that it adds to."""
    if len(modules) == 1:
        return modules[0].clone()
    whole = _linked(modules[::2])
    whole.link_in(_linked(modules[1::2]))
    return whole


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
        collecting = gc.isenabled()
        gc.disable()  # Compiling makes millions of objects and frees few.
        try:
            return super().compile_extra(func)
        finally:
            if collecting:
                gc.enable()


def register(function: Callable[..., Any], inlinable: bool = True) -> None:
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
        result = compiler.compile_extra(
            *contexts, function, arguments, None, flags, {}, library, KernelCompiler
        )
        if not inlinable:
            library.get_function(result.fndesc.llvm_func_name).add_function_attribute("noinline")
        return result

    class Template(AbstractTemplate):  # type: ignore[misc]
        """Tells Numba what a call of the kernel returns."""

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
