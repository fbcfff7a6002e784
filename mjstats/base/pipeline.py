"""Numba's compiler, cut down to the steps that kernels need, and writing to the libraries of `linking.py`."""

import pickle
from collections.abc import Callable
from typing import Any, cast

from numba.core import compiler, serialize
from numba.core.compiler_machinery import PassManager

from mjstats.base.linking import Piece, Program

UNUSED_PASSES = frozenset(
    {
        "AnnotateTypes",
        "DumpParforDiagnostics",
        "InlineClosureLikes",
        "InlineInlinables",
        "MakeFunctionToJitFunction",
        "NopythonRewrites",
        "WithLifting",
    }
)
"""Kernels have no closures, comprehensions, `with` blocks or arithmetic on whole arrays."""


class _PlainPassManager(PassManager):
    """Runs the passes without numba's timers and events, which describe each record in full for each pass."""

    def _runPass(self, index: int, compiler_pass: Any, state: Any) -> None:
        compiler_pass.analysis = self._analysis
        compiler_pass.run_pass(state)


_passes = _PlainPassManager("kernel")


def _kernel_passes(state: Any) -> PassManager:
    """Numba's usual passes but for the unused ones. They are the same for every kernel."""
    if not _passes.finalized:
        for compiler_pass, purpose in compiler.DefaultPassBuilder.define_nopython_pipeline(state).passes:
            if compiler_pass.__name__ not in UNUSED_PASSES:
                _passes.add_pass(compiler_pass, purpose)
        _passes.finalize()
    return _passes


class ProgramCompiler(compiler.CompilerBase):
    """Compiles a kernel that is called from Python or by address."""

    library_class = Program

    def define_pipelines(self) -> list[Any]:
        state = self.state
        state.library = self.library_class(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return [_kernel_passes(state)]


class PieceCompiler(ProgramCompiler):
    """Compiles a kernel that other kernels call, as far as bitcode."""

    library_class = Piece

    def __init__(self, *arguments: Any, key: Callable[[tuple[Any, ...]], str] | None) -> None:
        super().__init__(*arguments)
        self._key = key
        self.state.flags.no_compile = True

    def define_pipelines(self) -> list[Any]:
        if self._key:  # the same symbol in every process, so that programs link one copy of it
            self.state.func_id.unique_id = self._key(self.state.args)
        return super().define_pipelines()

    def compile_extra(self, function: Any) -> Any:
        compiled = super().compile_extra(function)
        compiled.library.close(compiled.fndesc.llvm_func_name)
        # A piece has no entry for Python, so its description stands for it in numba's registry.
        compiled.target_context.insert_user_function(compiled.fndesc, compiled.fndesc, [compiled.library])
        return compiled._replace(entry_point=compiled.fndesc)


def piece_to_bytes(compiled: Any) -> bytes:
    """What the cache keeps of a kernel that `PieceCompiler` compiled."""
    compiled.fndesc.typemap = compiled.fndesc.calltypes = None
    return cast(bytes, serialize.dumps((compiled.fndesc, compiled.signature, compiled.library.bitcodes)))


def piece_from_bytes(content: memoryview, context: Any) -> Any:
    description, signature, bitcodes = pickle.loads(content)
    return compiler.compile_result(
        typing_context=context.typing_context,
        target_context=context,
        entry_point=description,
        fndesc=description,
        signature=signature,
        library=Piece(context.codegen(), description.qualname, bitcodes),
        objectmode=False,
        lifted=(),
    )
