"""Arithmetic on 64 small counts at once, each in a *lane* of one byte. It works only inside a kernel.

Lanes are a value that lives in vector registers. A set of lanes is an int with a bit for each. LLVM splits
the vectors to fit the machine, so the answers are the same on any.
"""

from functools import reduce
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, register_model

LANES = 64
EVERY_LANE = -1
HALF_BITS = 4
CHANCES = 16
"""As many float32 fill the same registers."""
BYTE, INT, WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)
VECTOR, FLAGS = ir.VectorType(BYTE, LANES), ir.VectorType(ir.IntType(1), LANES)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes_type: Any) -> None:
        super().__init__(manager, lanes_type, VECTOR)


_LANES = _LanesType()


@intrinsic
def load(typing_context: Any, row: Any) -> Any:
    """The lanes in a row of 64 int8. A record's field may be shorter, and the other lanes are then 0."""
    length = _length_of(row)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        given = builder.load(_as_vector(context, builder, row, args[0], length), align=1)
        return _pick_lanes(builder, given, [min(lane, length) for lane in range(LANES)])

    return _LANES(row), generate


@intrinsic
def store(typing_context: Any, row: Any, lanes: Any) -> Any:
    length = _length_of(row)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = _pick_lanes(builder, args[1], list(range(length)))
        builder.store(first, _as_vector(context, builder, row, args[0], length), align=1)
        return context.get_dummy_value()

    return types.void(row, _LANES), generate


@intrinsic
def each(typing_context: Any, count: Any) -> Any:
    """The same count in every lane."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _spread(builder, builder.trunc(args[0], BYTE), LANES)

    return _LANES(types.int64), generate


@intrinsic
def plus(typing_context: Any, one: Any, other: Any) -> Any:
    return _LANES(_LANES, _LANES), lambda context, builder, signature, args: builder.add(*args)


@intrinsic
def minus(typing_context: Any, one: Any, other: Any) -> Any:
    return _LANES(_LANES, _LANES), lambda context, builder, signature, args: builder.sub(*args)


@intrinsic
def lesser(typing_context: Any, one: Any, other: Any) -> Any:
    return _LANES(_LANES, _LANES), lambda context, builder, signature, args: _choose(builder, "<", *args)


@intrinsic
def greater(typing_context: Any, one: Any, other: Any) -> Any:
    return _LANES(_LANES, _LANES), lambda context, builder, signature, args: _choose(builder, ">", *args)


@intrinsic
def halves(typing_context: Any, lanes: Any) -> Any:
    """The low four bits of each lane, and the high four."""
    both = types.UniTuple(_LANES, 2)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        low = builder.and_(args[0], VECTOR([(1 << HALF_BITS) - 1] * LANES))
        return context.make_tuple(builder, both, [low, builder.lshr(args[0], VECTOR([HALF_BITS] * LANES))])

    return both(_LANES), generate


@intrinsic
def at_most(typing_context: Any, lanes: Any, limits: Any) -> Any:
    """The set of lanes that are within their limits."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(builder.icmp_signed("<=", *args), WORD)

    return types.int64(_LANES, _LANES), generate


@intrinsic
def where(typing_context: Any, chosen: Any, inside: Any, outside: Any) -> Any:
    """`inside` in a set of lanes, and `outside` in the others."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.bitcast(args[0], FLAGS), args[1], args[2])

    return _LANES(types.int64, _LANES, _LANES), generate


@intrinsic
def least_of(typing_context: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        name, shape = f"llvm.vector.reduce.smin.v{LANES}i8", ir.FunctionType(BYTE, [VECTOR])
        return builder.sext(
            builder.call(cgutils.get_or_insert_function(builder.module, shape, name), args), WORD
        )

    return types.int64(_LANES), generate


@intrinsic
def add_to(typing_context: Any, totals: Any, lanes: Any) -> Any:
    """Add the lanes to an array of 64 wider integers."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        place = _as_vector(context, builder, totals, args[0], LANES)
        before = builder.load(place, align=1)
        builder.store(builder.add(before, builder.sext(args[1], before.type)), place, align=1)
        return context.get_dummy_value()

    return types.void(totals, _LANES), generate


def make_convolve(terms: int) -> Any:
    """`convolve(chances, others)`: from the chances that two counts are 0, 1, 2..., those of their sum.

    They replace `chances`, an array of `CHANCES` floats. `others` has so many terms.
    """

    @intrinsic
    def convolve(typing_context: Any, chances: Any, others: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            place = _as_vector(context, builder, chances, args[0], CHANCES)
            given, first = (
                builder.load(place, align=1),
                context.make_array(others)(context, builder, args[1]).data,
            )
            products = []
            for term in range(terms):
                moved = _pick_lanes(builder, given, [CHANCES] * term + list(range(CHANCES - term)))
                chance = builder.load(builder.gep(first, [WORD(term)]))
                products.append(builder.fmul(moved, _spread(builder, chance, CHANCES)))
            builder.store(reduce(builder.fadd, products), place, align=1)
            return context.get_dummy_value()

        return types.void(chances, others), generate

    return convolve


@intrinsic
def unset_record(typing_context: Any, dtype: Any) -> Any:
    """A record on the stack that, unlike `scratch`, is not zeroed: much room, of which little is used."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        memory = cgutils.alloca_once(builder, WORD, size=-(-dtype.dtype.size // 8))
        return builder.bitcast(memory, context.get_value_type(dtype.dtype))

    return dtype.dtype(dtype), generate


def _length_of(row: Any) -> int:
    length = row.nitems if isinstance(row, types.NestedArray) else LANES
    if row.dtype != types.int8 or length > LANES:
        raise TypeError(f"Lanes are at most {LANES} of int8, not {row}.")
    return length


def _as_vector(context: Any, builder: Any, row_type: Any, row: Any, length: int) -> Any:
    vector = ir.VectorType(context.get_data_type(row_type.dtype), length)
    return builder.bitcast(context.make_array(row_type)(context, builder, row).data, vector.as_pointer())


def _pick_lanes(builder: Any, vector: Any, lanes: list[int]) -> Any:
    """A vector of these lanes. The one after the last is a zero."""
    return builder.shuffle_vector(vector, vector.type(None), ir.VectorType(INT, len(lanes))(lanes))


def _spread(builder: Any, value: Any, length: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, length)(None), value, INT(0))
    return _pick_lanes(builder, first, [0] * length)


def _choose(builder: Any, comparison: str, one: Any, other: Any) -> Any:
    return builder.select(builder.icmp_signed(comparison, one, other), one, other)
