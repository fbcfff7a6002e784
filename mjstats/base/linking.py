"""How kernels become machine code: each is translated once, and only whole programs are optimised.

Left to itself, numba optimises and assembles every function together with all that it calls. A kernel five
calls deep then goes through LLVM five times. Here a kernel that others call stays a `Piece` of LLVM bitcode,
and a kernel that Python or a `Slot` calls is a `Program`, which links its pieces and goes through LLVM once.
"""

from typing import Any

from llvmlite import binding as llvm
from numba.core.codegen import JITCodeLibrary


class Piece(JITCodeLibrary):
    """A kernel's bitcode and that of all the kernels below it, by their symbols."""

    def __init__(self, codegen: Any, name: str, bitcodes: dict[str, bytes] | None = None) -> None:
        super().__init__(codegen, name)
        self.bitcodes = bitcodes or {}
        self._finalized = bitcodes is not None

    def add_linking_library(self, library: Any) -> None:
        if isinstance(library, Piece):
            self.bitcodes |= library.bitcodes
        else:
            super().add_linking_library(library)

    def close(self, symbol: str) -> None:
        """Add the kernel's own code, which is now complete."""
        self._link(self._helpers())
        self._finalize_dynamic_globals()
        self.bitcodes[symbol] = self._final_module.as_bitcode()
        self._finalized = True

    def _helpers(self) -> list[Any]:
        """The modules of numba's own functions that the kernel calls, such as `min`."""
        libraries = dict.fromkeys(self._linking_libraries)
        self._linking_libraries.clear()
        return [library._get_module_for_linking().clone() for library in libraries]

    def _link(self, modules: list[Any]) -> None:
        """Take these in as private functions. LLVM may drop or reshape those, and their names can't clash."""
        own = {function.name for function in self._definitions()}
        for module in modules:
            self._final_module.link_in(module)
        for function in self._definitions():
            if function.name not in own:
                function.linkage = "private"

    def _definitions(self) -> list[Any]:
        return [function for function in self._final_module.functions if not function.is_declaration]


class Program(Piece):
    """A kernel with all that it calls, as machine code."""

    def finalize(self) -> None:
        bitcodes, self.bitcodes = self.bitcodes, {}
        self._link([*self._helpers(), *map(llvm.parse_bitcode, bitcodes.values())])
        super().finalize()
