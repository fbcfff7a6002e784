"""The `kernel` decorator: numba's compiler with a cache that can't go stale.

Numba's own cache misses a change in a function that is called from another file. Ours keeps each compiled
kernel in a file of its own, under a hash of all the source it can reach, so processes never share a file
that changes.
"""

import gc
import hashlib
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import compiler, serialize, types
from numba.core.caching import NullCache
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.runtime import rtsys

from mjstats.base.cache import cache_folder, making, mark_in_use, read_cached, write_cached
from mjstats.base.pipeline import PieceCompiler, ProgramCompiler, piece_from_bytes, piece_to_bytes
from mjstats.base.second_core import start_helper
from mjstats.base.sources import source_stamp

Function = TypeVar("Function", bound=Callable[..., Any])

OPTIONS = {"nopython": True, "nogil": True, "no_cfunc_wrapper": True, "error_model": "numpy", "_nrt": False}

LINES_TO_INLINE = 14
"""LLVM overrates numba's code and leaves short kernels as calls, which slows the table by a third."""


def kernel(function: Function) -> Function:
    """Compile a function that allocates nothing: its arrays are arguments, record fields or `scratch`.

    Without allocation there is no reference counting, which would cost more than most kernels' own work.
    """
    short = len({line for *_, line in function.__code__.co_lines()}) <= LINES_TO_INLINE
    stamp = source_stamp(function.__module__) if function.__module__.startswith("mjstats.") else None
    return cast(Function, _Kernel(function, OPTIONS | {"forceinline": short}, stamp))


class _Kernel(CPUDispatcher):
    """A kernel as Python calls it."""

    def __init__(self, function: Callable[..., Any], options: dict[str, object], stamp: str | None) -> None:
        """`stamp` is the hash of the kernel's source. Outside the package there is none, and no cache."""
        super().__init__(function, locals={}, targetoptions=options, pipeline_class=self._new_compiler)
        self._stamp = stamp
        if stamp is not None:
            self._cache = _KernelCache(self, stamp)

    @property
    def inner(self) -> "_Kernel":
        """The twin that other kernels call."""
        return self._twin(_InnerKernel)

    @property
    def addressed(self) -> "_Kernel":
        """The twin that a `Slot` calls by its address."""
        return self._twin(_AddressedKernel)

    def _twin(self, kind: type["_Kernel"]) -> "_Kernel":
        """A twin has no entry for Python, which takes long to compile."""
        if kind.__name__ not in vars(self):  # threads that race must all get the same twin
            options = self.targetoptions | {"no_cpython_wrapper": True}
            vars(self).setdefault(kind.__name__, kind(self.py_func, options, self._stamp))
        return cast(_Kernel, vars(self)[kind.__name__])

    @property
    def _numba_type_(self) -> Any:
        return types.Dispatcher(self.inner)

    def get_call_template(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
        """Widen integers, or numba would compile a kernel again for each width and each constant."""
        return super().get_call_template(tuple(map(_widened, args)), kws)

    def compile(self, sig: Any) -> Any:
        arguments = _arguments_of(sig)
        if arguments in self.overloads:
            return self.overloads[arguments].entry_point
        # Numba's lock comes before the cache's, so that two threads never hold one each.
        with global_compiler_lock, _no_garbage_collection():
            with making(self._cache.path(arguments), start_helper) if self._stamp else nullcontext():
                return super().compile(sig)

    def key(self, arguments: tuple[Any, ...]) -> str:
        """A hash of all that decides what the kernel compiles to, but for its name."""
        machine = (self.targetctx.codegen().magic_tuple(), numba.__version__, sys.version)
        settings = (type(self).__name__, self.targetoptions, numba.config.BOUNDSCHECK, numba.config.OPT)
        key = ([str(argument) for argument in arguments], settings, machine, self._stamp)
        return hashlib.sha256(repr(key).encode()).hexdigest()[:16]

    def _new_compiler(self, *arguments: Any) -> Any:
        return ProgramCompiler(*arguments)

    def to_bytes(self, compiled: Any) -> bytes:
        """What the cache keeps of a compiled kernel."""
        return cast(bytes, serialize.dumps(compiled._reduce()))

    def from_bytes(self, content: memoryview) -> Any:
        rtsys.initialize(self.targetctx)  # not `refresh()`, which imports all that only compiling needs
        return compiler.CompileResult._rebuild(self.targetctx, *pickle.loads(content))


class _AddressedKernel(_Kernel):
    """A kernel as a `Slot` calls it."""


class _InnerKernel(_Kernel):
    """A kernel as other kernels call it. It stays bitcode, which becomes a part of theirs."""

    @property
    def inner(self) -> _Kernel:
        return self

    def add_overload(self, compiled: Any) -> None:
        self.overloads[tuple(compiled.signature.args)] = compiled

    def _new_compiler(self, *arguments: Any) -> Any:
        return PieceCompiler(*arguments, key=self.key if self._stamp else None)

    def to_bytes(self, compiled: Any) -> bytes:
        return piece_to_bytes(compiled)

    def from_bytes(self, content: memoryview) -> Any:
        return piece_from_bytes(content, self.targetctx)


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """The compiler makes millions of objects, and looking among them for cycles takes a tenth of its time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def _arguments_of(signature: Any) -> tuple[Any, ...]:
    return tuple(getattr(signature, "args", signature))


def _widened(numba_type: Any) -> Any:
    plain = types.unliteral(numba_type)
    return types.int64 if isinstance(plain, types.Integer) and plain != types.uint64 else plain


class _KernelCache(NullCache):
    def __init__(self, dispatcher: _Kernel, stamp: str) -> None:
        self._kernel, self._stamp = dispatcher, stamp
        mark_in_use(dispatcher.py_func.__module__, stamp)

    def path(self, signature: Any) -> Path:
        function, arguments = self._kernel.py_func, _arguments_of(signature)
        folder = cache_folder(function.__module__, self._stamp)
        return folder / f"{function.__name__}-{self._kernel.key(arguments)}.bin"

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        content = read_cached(self.path(sig))
        return None if content is None else self._kernel.from_bytes(content)

    def save_overload(self, sig: Any, data: Any) -> None:
        if not data.library.has_dynamic_globals:
            write_cached(self.path(sig), self._kernel.to_bytes(data))
