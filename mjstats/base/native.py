"""What kernels need and numba lacks: bit counts, stack memory, and records and kernels by address.

Everything here but `new_record`, `address_of` and `Slot.address` works only inside a kernel.
"""

from typing import Any, TypeAlias

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

Record: TypeAlias = Any
"""One element of a structured array. Kernels and Python both read its fields as attributes."""

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]


def record_type(*fields: tuple[Any, ...]) -> np.dtype[Any]:
    """An aligned structured dtype from `(name, type)` and `(name, type, shape)` fields."""
    return np.dtype(list(fields), align=True)


def new_record(dtype: np.dtype[Any]) -> Record:
    """A record of zeros. In Python, a field named like an array method needs `record["name"]`."""
    return np.zeros(1, dtype).view(np.recarray)[0]


def address_of(record: Record) -> int:
    """Where a record lives, for `record_at`. The caller keeps the record alive."""
    return int(np.frombuffer(record, np.uint8).ctypes.data)


@intrinsic
def count_bits(typing_context: Any, bits: Any) -> Any:
    """How many members a set of tiles has."""
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


@intrinsic
def lowest_bit(typing_context: Any, bits: Any) -> Any:
    """The lowest member of a set of tiles; 64 when it is empty."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.Constant(ir.IntType(1), 0))

    return types.int64(types.int64), generate


@intrinsic(prefer_literal=True)
def scratch(typing_context: Any, length: Any, dtype: Any) -> Any:
    """`scratch(34, np.int8)`: zeros on the stack, gone when the kernel returns. The length is a constant.

    With a structured dtype, `scratch(1, WIN)[0]` is a record.
    """
    if not isinstance(length, types.IntegerLiteral):
        return None
    array_type = types.Array(dtype.dtype, 1, "C")

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        element = context.get_data_type(array_type.dtype)
        size = context.get_abi_sizeof(element)
        memory = cgutils.alloca_once(builder, ir.IntType(64), size=-(-length.literal_value * size // 8))
        cgutils.memset(builder, memory, cgutils.intp_t(length.literal_value * size), 0)
        array = context.make_array(array_type)(context, builder)
        populate_array(
            array,
            data=builder.bitcast(memory, element.as_pointer()),
            shape=[cgutils.intp_t(length.literal_value)],
            strides=[cgutils.intp_t(size)],
            itemsize=size,
            meminfo=None,
        )
        return array._getvalue()

    return array_type(length, dtype), generate


@intrinsic
def clear(typing_context: Any, record: Any) -> Any:
    """Set every field of a record to zero."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.memset(builder, args[0], cgutils.intp_t(record.size), 0)
        return context.get_dummy_value()

    return types.void(record), generate


@intrinsic
def record_at(typing_context: Any, address: Any, dtype: Any) -> Any:
    """`record_at(deal.tables, TABLES)`: the record at an address that `address_of` gave."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], context.get_value_type(dtype.dtype))

    return dtype.dtype(types.int64, dtype), generate


@intrinsic
def record_in(typing_context: Any, area: Any, dtype: Any) -> Any:
    """`record_in(rules.options, OPTIONS)`: an array field of a record, seen as a record of another type."""
    if dtype.dtype.size > (room := area.size * area.nitems):
        raise TypeError(f"A record of {dtype.dtype.size} bytes doesn't fit into an area of {room}.")

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = context.make_array(area)(context, builder, args[0]).data
        return builder.bitcast(start, context.get_value_type(dtype.dtype))

    return dtype.dtype(area, dtype), generate


class Slot:
    """A place for any kernel that takes the given records and ints and returns an int.

    The caller is compiled once and holds only an address. So the engine serves every style and player
    without compiling any of them, and each is compiled when it is first used.
    """

    def __init__(self, *arguments: np.dtype[Any] | type[int]) -> None:
        self._arguments = tuple(types.int64 if kind is int else numba.from_dtype(kind) for kind in arguments)

    def address(self, function: Any) -> int:
        """Compile a kernel for this slot. The address holds in this process only."""
        function.addressed.compile(self._arguments)
        compiled = function.addressed.overloads[self._arguments]
        if types.unliteral(compiled.signature.return_type) != types.int64:
            raise TypeError(f"{function.__name__} returns {compiled.signature.return_type}, not int64")
        return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))

    def caller(self) -> Any:
        """A function for kernels: `call(address, (argument, ...))`."""
        expected = self._arguments

        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            given = zip(cgutils.unpack_tuple(builder, args[1]), signature.args[1], expected, strict=True)
            values = [context.cast(builder, value, actual, wanted) for value, actual, wanted in given]
            function_type = context.call_conv.get_function_type(types.int64, expected)
            function = builder.inttoptr(args[0], function_type.as_pointer())
            status, result = context.call_conv.call_function(builder, function, types.int64, expected, values)
            with cgutils.if_unlikely(builder, status.is_error):
                context.call_conv.return_status_propagate(builder, status)
            return result

        @intrinsic
        def call(typing_context: Any, address: Any, arguments: Any) -> Any:
            return types.int64(types.int64, arguments), generate

        return call
