"""Explicit vector instructions for Numba, on raw addresses.

A `Lanes` value is `LANES` float32 numbers that LLVM keeps in whatever registers the processor has.
Most functions here also take tuples of them, or of addresses, and then act on each member in turn:
that is how the kernel keeps a block of rows in registers without spelling out every one.

An intrinsic is called with the *types* of its arguments, and returns a signature and a function that writes the code.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from explorer.training.layout import BLOCK, CACHE_LINE_BYTES, LANES, LANES_BYTES

_BYTE = ir.IntType(8)
_INT32 = ir.IntType(32)
_INT64 = ir.IntType(64)
_FLOAT = ir.FloatType()
_FLOATS = ir.VectorType(_FLOAT, LANES)
_INTEGERS = ir.VectorType(_INT32, LANES)
_ADDRESS = types.int64

# Each round of `totals` adds two shuffles of a pair of vectors: single lanes, then twos, then fours.
_TOTALLING_ROUNDS = (
    ([0, 8, 1, 9, 4, 12, 5, 13], [2, 10, 3, 11, 6, 14, 7, 15]),
    ([0, 1, 8, 9, 4, 5, 12, 13], [2, 3, 10, 11, 6, 7, 14, 15]),
    ([0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]),
)
_LARGEST_POWER = 30.0
_LOG2_E = 1.442695041
_LN_2 = 0.693147181
_EXP_SERIES = (1 / 120, 1 / 24, 1 / 6, 1 / 2, 1.0, 1.0)  # Taylor's, from the highest power down
_EXPONENT_BIAS = 127.0  # of a float32
_MANTISSA_BITS = 23


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


Lanes = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS)


def _each(emit: Callable[..., Any], result: Any, *arguments: Any) -> tuple[Any, Callable[..., Any]]:
    """The signature and code of `emit(builder, i, *values)`, repeated for each member i of any tuples."""
    tuples = [kind for kind in arguments if isinstance(kind, types.UniTuple)]
    count = tuples[0].count if tuples else 1
    returned = result
    if tuples and result is not types.none:
        returned = types.UniTuple(result, count)

    def member(builder: Any, kind: Any, value: Any, i: int) -> Any:
        if isinstance(kind, types.UniTuple):
            return builder.extract_value(value, i)
        return value

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        results = []
        for i in range(count):
            members = [member(builder, kind, value, i) for kind, value in zip(arguments, values, strict=True)]
            results.append(emit(builder, i, *members))
        if result is types.none:
            return context.get_dummy_value()
        if tuples:
            return context.make_tuple(builder, returned, results)
        return results[0]

    return returned(*arguments), generate


def _pointer(builder: Any, address: Any, target: Any, index: int = 0) -> Any:
    start = builder.inttoptr(address, target.as_pointer())
    return builder.gep(start, [_INT64(index)])


def _load(builder: Any, address: Any, index: int = 0) -> Any:
    return builder.load(_pointer(builder, address, _FLOATS, index), align=4)


def _store(builder: Any, address: Any, index: int, value: Any) -> None:
    builder.store(value, _pointer(builder, address, _FLOATS, index), align=4)


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(function, values)


def _fma(builder: Any, a: Any, b: Any, c: Any) -> Any:
    return _call(builder, f"llvm.fmuladd.v{LANES}f32", _FLOATS, a, b, c)


def _shuffle(builder: Any, a: Any, b: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.Constant(_INTEGERS, order))


def _in_each_block(order: list[int]) -> list[int]:
    """A shuffle of two vectors of BLOCK lanes, done within each such part of two wider ones."""
    in_the_first_block = [place + (LANES - BLOCK) * (place >= BLOCK) for place in order]
    return [start + place for start in range(0, LANES, BLOCK) for place in in_the_first_block]


def _splat(builder: Any, number: Any) -> Any:
    first = builder.insert_element(ir.Constant(_FLOATS, None), number, _INT32(0))
    return _shuffle(builder, first, first, [0] * LANES)


def _constant(number: float) -> Any:
    return ir.Constant(_FLOATS, [number] * LANES)


def _clamp(builder: Any, x: Any, limit: float) -> Any:
    highest = _constant(limit)
    lowest = _constant(-limit)
    x = builder.select(builder.fcmp_ordered("<", x, highest), x, highest)
    return builder.select(builder.fcmp_ordered(">", x, lowest), x, lowest)


@intrinsic
def address_of(_: Any, array: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        return builder.ptrtoint(data, _INT64)

    return _ADDRESS(array), generate


@intrinsic
def pointer_to(_: Any, array: Any) -> Any:
    """A contiguous array's numbers, to be indexed as in C."""
    if array.layout != "C":
        return None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return context.make_array(array)(context, builder, values[0]).data

    return types.CPointer(array.dtype)(array), generate


@intrinsic
def floats_at(_: Any, address: Any) -> Any:
    """The numbers from this address on, to be indexed as in C."""

    def emit(builder: Any, i: int, address: Any) -> Any:
        return _pointer(builder, address, _FLOAT)

    return _each(emit, types.CPointer(types.float32), _ADDRESS)


@intrinsic
def splat(_: Any, number: Any) -> Any:
    """One number, in every lane."""

    def emit(builder: Any, i: int, number: Any) -> Any:
        return _splat(builder, number)

    return _each(emit, Lanes, types.float32)


@intrinsic
def broadcast(_: Any, address: Any) -> Any:
    """One number from memory, in every lane."""

    def emit(builder: Any, i: int, address: Any) -> Any:
        number = builder.load(_pointer(builder, address, _FLOAT))
        return _splat(builder, number)

    return _each(emit, Lanes, _ADDRESS)


@intrinsic
def load(_: Any, address: Any, offset: Any) -> Any:
    def emit(builder: Any, i: int, address: Any, offset: Any) -> Any:
        return _load(builder, builder.add(address, offset))

    return _each(emit, Lanes, address, types.int64)


@intrinsic
def load_row(_: Any, address: Any, shape: Any) -> Any:
    """As many consecutive Lanes as the tuple `shape` has members."""

    def emit(builder: Any, i: int, address: Any, _: Any) -> Any:
        return _load(builder, address, i)

    return _each(emit, Lanes, _ADDRESS, shape)


@intrinsic
def filled(_: Any, value: Any, shape: Any) -> Any:
    """The value, once for each member of `shape`."""

    def emit(builder: Any, i: int, value: Any, _: Any) -> Any:
        return value

    return _each(emit, Lanes, value, shape)


@intrinsic
def store(_: Any, address: Any, value: Any) -> Any:
    def emit(builder: Any, i: int, address: Any, value: Any) -> None:
        _store(builder, address, i, value)

    return _each(emit, types.none, _ADDRESS, value)


@intrinsic
def add_to(_: Any, address: Any, change: Any) -> Any:
    """One member at a time, where loading a second whole row would run out of registers."""

    def emit(builder: Any, i: int, address: Any, change: Any) -> None:
        total = builder.fadd(_load(builder, address, i), change)
        _store(builder, address, i, total)

    return _each(emit, types.none, _ADDRESS, change)


@intrinsic
def prefetch_row(_: Any, address: Any, shape: Any) -> Any:
    for_writing = _INT32(1)
    keep_close = _INT32(3)
    is_data = _INT32(1)

    def emit(builder: Any, i: int, address: Any, _: Any) -> None:
        offset = i * LANES_BYTES
        if offset % CACHE_LINE_BYTES == 0:
            pointer = _pointer(builder, address, _BYTE, offset)
            _call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, for_writing, keep_close, is_data)

    return _each(emit, types.none, _ADDRESS, shape)


@intrinsic
def add(_: Any, a: Any, b: Any) -> Any:
    def emit(builder: Any, i: int, a: Any, b: Any) -> Any:
        return builder.fadd(a, b)

    return _each(emit, Lanes, a, b)


@intrinsic
def fma(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c."""

    def emit(builder: Any, i: int, a: Any, b: Any, c: Any) -> Any:
        return _fma(builder, a, b, c)

    return _each(emit, Lanes, a, b, c)


@intrinsic
def sign(_: Any, x: Any) -> Any:
    def emit(builder: Any, i: int, x: Any) -> Any:
        return _call(builder, f"llvm.copysign.v{LANES}f32", _FLOATS, _constant(1.0), x)

    return _each(emit, Lanes, x)


@intrinsic
def unless_above(_: Any, value: Any, x: Any, limit: Any) -> Any:
    """The value, but 0 in the lanes where x is above the limit."""

    def emit(builder: Any, i: int, value: Any, x: Any, limit: Any) -> Any:
        is_above = builder.fcmp_ordered(">", x, limit)
        return builder.select(is_above, _constant(0.0), value)

    return _each(emit, Lanes, value, x, limit)


@intrinsic
def totals(_: Any, vectors: Any) -> Any:
    """Lane i is the sum of vectors[i], of which there are BLOCK. Any lanes beyond them repeat those."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        level = [builder.extract_value(values[0], i) for i in range(BLOCK)]
        for one, other in _TOTALLING_ROUNDS:
            sums = []
            for a, b in zip(level[::2], level[1::2], strict=True):
                halves = [_shuffle(builder, a, b, _in_each_block(order)) for order in (one, other)]
                sums.append(builder.fadd(*halves))
            level = sums
        (total,) = level
        if LANES == BLOCK:
            return total
        return builder.fadd(total, _shuffle(builder, total, total, [lane ^ BLOCK for lane in range(LANES)]))

    return Lanes(vectors), generate


@intrinsic
def exp(_: Any, x: Any) -> Any:
    """e to the power of x clamped to ±30, to about five digits: 2 to a whole power, times a polynomial."""

    def emit(builder: Any, i: int, x: Any) -> Any:
        x = _clamp(builder, x, _LARGEST_POWER)
        # The bias makes this a float's exponent field, and the half makes the truncation a rounding.
        biased = _fma(builder, x, _constant(_LOG2_E), _constant(_EXPONENT_BIAS + 0.5))
        exponent = builder.fptosi(biased, _INTEGERS)
        bits = builder.shl(exponent, ir.Constant(_INTEGERS, [_MANTISSA_BITS] * LANES))
        power_of_two = builder.bitcast(bits, _FLOATS)

        whole = builder.fsub(builder.sitofp(exponent, _FLOATS), _constant(_EXPONENT_BIAS))
        rest = _fma(builder, whole, _constant(-_LN_2), x)
        series = _constant(_EXP_SERIES[0])
        for term in _EXP_SERIES[1:]:
            series = _fma(builder, series, rest, _constant(term))
        return builder.fmul(series, power_of_two)

    return _each(emit, Lanes, x)


def _define_operator(symbol: Callable[[Any, Any], Any], instruction: str) -> None:
    def result_type(a: Any, b: Any) -> Any:
        return Lanes if a == b == Lanes else None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return getattr(builder, instruction)(*values)

    type_callable(symbol)(lambda context: result_type)
    lower_builtin(symbol, _LanesType, _LanesType)(generate)


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")
