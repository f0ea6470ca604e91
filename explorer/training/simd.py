"""Explicit vector instructions for Numba, on raw addresses.

A `Lanes` value is eight float32 numbers that LLVM keeps in whatever registers the processor has.
Most functions here also take tuples of them, or of addresses, and then act on each member in turn:
that is how the kernel keeps a block of rows in registers without spelling out every one.

Numba's cache does not notice changes to this file: touch `kernels.py` after editing it.
"""

import operator
from collections.abc import Callable, Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 8
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INTEGERS = ir.VectorType(ir.IntType(32), LANES)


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
    count = next((kind.count for kind in arguments if isinstance(kind, types.UniTuple)), 0)
    returned = types.UniTuple(result, count) if count and result is not types.none else result

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        def members(i: int) -> Iterator[Any]:
            for kind, value in zip(arguments, values, strict=True):
                yield builder.extract_value(value, i) if isinstance(kind, types.UniTuple) else value

        results = [emit(builder, i, *members(i)) for i in range(count or 1)]
        if result is types.none:
            return context.get_dummy_value()
        return context.make_tuple(builder, returned, results) if count else results[0]

    return returned(*arguments), generate


def _pointer(builder: Any, address: Any, target: Any, index: int = 0) -> Any:
    return builder.gep(builder.inttoptr(address, target.as_pointer()), [ir.IntType(64)(index)])


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _fma(builder: Any, a: Any, b: Any, c: Any) -> Any:
    return _call(builder, f"llvm.fmuladd.v{LANES}f32", _FLOATS, a, b, c)


def _shuffle(builder: Any, a: Any, b: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.Constant(_INTEGERS, order))


def _splat(builder: Any, number: Any) -> Any:
    first = builder.insert_element(ir.Constant(_FLOATS, None), number, ir.IntType(32)(0))
    return _shuffle(builder, first, first, [0] * LANES)


def _constant(number: float) -> Any:
    return ir.Constant(_FLOATS, [number] * LANES)


@intrinsic
def splat(_: Any, number: Any) -> Any:
    return Lanes(types.float32), lambda context, builder, signature, values: _splat(builder, values[0])


@intrinsic
def broadcast(_: Any, address: Any) -> Any:
    """One number from memory, in every lane."""
    return _each(lambda b, i, at: _splat(b, b.load(_pointer(b, at, ir.FloatType()))), Lanes, types.int64)


@intrinsic
def load(_: Any, address: Any, offset: Any) -> Any:
    def emit(builder: Any, i: int, at: Any, by: Any) -> Any:
        return builder.load(_pointer(builder, builder.add(at, by), _FLOATS), align=4)

    return _each(emit, Lanes, address, types.int64)


@intrinsic
def load_row(_: Any, address: Any, shape: Any) -> Any:
    """As many consecutive Lanes as the tuple `shape` has members."""
    return _each(lambda b, i, at, _: b.load(_pointer(b, at, _FLOATS, i), align=4), Lanes, types.int64, shape)


@intrinsic
def filled(_: Any, value: Any, shape: Any) -> Any:
    return _each(lambda b, i, v, _: v, Lanes, value, shape)


@intrinsic
def store(_: Any, address: Any, value: Any) -> Any:
    return _each(
        lambda b, i, at, v: b.store(v, _pointer(b, at, _FLOATS, i), align=4), types.none, types.int64, value
    )


@intrinsic
def add_to(_: Any, address: Any, value: Any) -> Any:
    """One member at a time, where loading a second whole row would run out of registers."""

    def emit(builder: Any, i: int, at: Any, change: Any) -> None:
        pointer = _pointer(builder, at, _FLOATS, i)
        builder.store(builder.fadd(builder.load(pointer, align=4), change), pointer, align=4)

    return _each(emit, types.none, types.int64, value)


@intrinsic
def prefetch_row(_: Any, address: Any, shape: Any) -> Any:
    def emit(builder: Any, i: int, at: Any, _: Any) -> None:
        if i % 2 == 0:  # two Lanes to a cache line
            for_writing, keep_close, is_data = (ir.IntType(32)(n) for n in (1, 3, 1))
            pointer = _pointer(builder, at, ir.IntType(8), 4 * LANES * i)
            _call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, for_writing, keep_close, is_data)

    return _each(emit, types.none, types.int64, shape)


@intrinsic
def add(_: Any, a: Any, b: Any) -> Any:
    return _each(lambda builder, i, x, y: builder.fadd(x, y), Lanes, a, b)


@intrinsic
def fma(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c."""
    return _each(lambda builder, i, *values: _fma(builder, *values), Lanes, a, b, c)


@intrinsic
def sign(_: Any, x: Any) -> Any:
    return _each(lambda b, i, x: _call(b, f"llvm.copysign.v{LANES}f32", _FLOATS, _constant(1.0), x), Lanes, x)


@intrinsic
def unless_above(_: Any, value: Any, x: Any, limit: Any) -> Any:
    """The value, but 0 in the lanes where x is above the limit."""

    def emit(builder: Any, i: int, value: Any, x: Any, limit: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", x, limit), _constant(0.0), value)

    return _each(emit, Lanes, value, x, limit)


@intrinsic
def totals(_: Any, vectors: Any) -> Any:
    """Lane i is the sum of vectors[i]; lanes beyond them are 0."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        level = [
            builder.extract_value(values[0], i) if i < vectors.count else _constant(0.0) for i in range(LANES)
        ]
        singles = ([0, 8, 1, 9, 4, 12, 5, 13], [2, 10, 3, 11, 6, 14, 7, 15])
        doubles = ([0, 1, 8, 9, 4, 5, 12, 13], [2, 3, 10, 11, 6, 7, 14, 15])
        across = ([0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15])
        for one, other in (singles, doubles, across):
            pairs = zip(level[::2], level[1::2], strict=True)
            level = [
                builder.fadd(_shuffle(builder, a, b, one), _shuffle(builder, a, b, other)) for a, b in pairs
            ]
        return level[0]

    return Lanes(vectors), generate


@intrinsic
def exp(_: Any, x: Any) -> Any:
    """e to the power of x clamped to ±30, to about five digits: 2 to a whole power, times a polynomial."""

    def emit(builder: Any, i: int, x: Any) -> Any:
        for test, limit in (("<", _constant(30.0)), (">", _constant(-30.0))):
            x = builder.select(builder.fcmp_ordered(test, x, limit), x, limit)
        # Adding 127.5 makes the truncation a rounding, and the result a float's exponent field.
        exponent = builder.fptosi(_fma(builder, x, _constant(1.442695041), _constant(127.5)), _INTEGERS)
        whole = builder.fsub(builder.sitofp(exponent, _FLOATS), _constant(127.0))
        rest, series = _fma(builder, whole, _constant(-0.693147181), x), _constant(1 / 120)
        for term in (1 / 24, 1 / 6, 1 / 2, 1.0, 1.0):
            series = _fma(builder, series, rest, _constant(term))
        return builder.fmul(
            series, builder.bitcast(builder.shl(exponent, ir.Constant(_INTEGERS, [23] * LANES)), _FLOATS)
        )

    return _each(emit, Lanes, x)


def _define(symbol: Callable[[Any, Any], Any], instruction: str) -> None:
    type_callable(symbol)(lambda _: lambda a, b: Lanes if a == b == Lanes else None)
    lower_builtin(symbol, _LanesType, _LanesType)(
        lambda _, builder, __, values: getattr(builder, instruction)(*values)
    )


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
