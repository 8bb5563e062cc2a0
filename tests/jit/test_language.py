"""Each thing that a kernel can say, against the same thing in Python."""

import threading
from collections.abc import Callable
from typing import Annotated

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pasture._jit import I8, U8, U16, U32, Ptr, Struct, allocate, kernel, pointer
from pasture._jit.bits import count_ones, greater, lesser, shift_right, signed, trailing_zeros
from pasture._jit.pointers import atomic_add, atomic_replace, clear, copy, recast, same, scratch
from pasture._jit.vectors import (
    Vector,
    convert,
    equal,
    lane_bits,
    load,
    maximum,
    shuffle,
    splat,
    store,
    sum_lanes,
)

words = st.integers(-(2**63), 2**63 - 1)


class Point(Struct):
    small: U8
    signed: I8
    wide: int
    trail: Annotated[Ptr[U16], 3]


class Path(Struct):
    points: Ptr[Point]
    count: int
    origin: Point
    measure: Callable[[Point], int]


class Bytes(Vector, item=U8, lanes=32):
    pass


class Shorts(Vector, item=U16, lanes=32):
    pass


backwards = shuffle(list(range(31, -1, -1)))


@kernel
def weight(point: Point) -> int:
    return point.small + point.signed + point.wide + point.trail[2]


@kernel
def total_weight(path: Path) -> int:
    total = weight(path.origin)
    for i in range(path.count):
        total += path.measure(path.points[i])
    path.origin.small = total
    return total


def test_python_and_kernels_see_the_same_structs():
    path = Path(points=allocate(Point, 2), count=2, origin=Point(small=200, signed=-3), measure=weight)
    path.points[1].wide = 2**40
    path.points[1].trail[2] = 65535
    assert total_weight(path) == 197 + 2**40 + 65535
    assert path.origin.small == (197 + 65535) % 256


@kernel
def is_even(n: int) -> bool:
    return n == 0 or is_odd(n - 1)


@kernel
def is_odd(n: int) -> bool:
    return n != 0 and is_even(n - 1)


def test_kernels_call_each_other_recursively():
    assert [is_even(n) for n in range(4)] == [True, False, True, False]


@kernel
def ordered(a: int, b: int) -> tuple[int, int]:
    return lesser(a, b), greater(a, b)


@kernel
def bit_facts(word: int, out: Ptr[int]) -> None:
    out[0], out[1], out[2] = count_ones(word), trailing_zeros(word), shift_right(word, 7)
    out[3], out[4] = ordered(word, 5)
    out[5], out[6], out[7] = word // 48, word % 48, word + word
    out[8] = max(abs(word >> 1), min(word, 3))


@given(words)
def test_integers_are_64_bits_that_wrap_around(word):
    out, bits = allocate(int, 9), word % 2**64
    bit_facts(word, out)
    lowest = (bits & -bits).bit_length() - 1 if bits else 64
    assert list(out.view(9)) == [
        *(bits.bit_count(), lowest, bits >> 7, min(word, 5), max(word, 5)),
        *(word // 48, word % 48, signed(2 * word % 2**64), max(abs(word >> 1), min(word, 3))),
    ]


@kernel
def vector_facts(data: Ptr[U8], out: Ptr[U8]) -> int:
    vector = load(Bytes, data)
    store(out, maximum(backwards(vector, vector), (vector >> 1) + 100))
    return sum_lanes(convert(Shorts, vector) * 3) << 32 | lane_bits(equal(vector & 1, splat(Bytes, 0)))


@given(st.binary(min_size=32, max_size=32))
def test_vectors_work_lane_by_lane(data):
    out = np.zeros(32, np.uint8)
    evens = sum(1 << lane for lane, byte in enumerate(data) if byte % 2 == 0)
    assert vector_facts(pointer(U8, data), pointer(U8, out)) == 3 * sum(data) << 32 | evens
    assert list(out) == [max(a, b // 2 + 100) for a, b in zip(data[::-1], data, strict=True)]


@kernel
def through_the_stack(data: Ptr[U32]) -> bool:
    kept = scratch(int, 2)
    copy(recast(U32, kept), data, 4)
    clear(data + 1, 2)
    return same(recast(U32, kept), data, 4)


def test_memory_is_copied_cleared_and_compared_by_items():
    data = np.arange(1, 5, dtype=np.uint32)
    assert not through_the_stack(pointer(U32, data))
    assert list(data) == [1, 0, 0, 4]
    assert through_the_stack(pointer(U32, data))


@kernel
def count_up(counters: Ptr[U32], times: int) -> None:
    for _ in range(times):
        atomic_add(counters, 1)
    if atomic_replace(counters + 1, 0, 7):
        atomic_add(counters + 2, 1)


def test_threads_lose_no_atomic_update():
    counters = allocate(U32, 3)
    threads = [threading.Thread(target=count_up, args=(counters, 200_000)) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert list(counters.view(3)) == [800_000, 7, 1]


def times(factor):
    @kernel
    def multiply(value: float) -> float:
        return value * factor

    return multiply


def test_a_closure_is_specialised_to_its_values():
    assert (times(2)(1.5), times(3)(1.5)) == (3.0, 4.5)


def test_a_pointer_to_other_items_is_refused():
    with pytest.raises(TypeError):
        count_up(allocate(U8, 12), 1)
    with pytest.raises(TypeError):
        pointer(U32, np.zeros(4, np.int64))


@kernel
def first_item(items: Ptr[U32]) -> int:
    return items[0]


@kernel
def apply(function: Callable[[Ptr[U32]], int], items: Ptr[U32]) -> int:
    return function(items + 1)


def test_a_function_whose_only_parameter_is_a_pointer_is_passed():
    assert apply(first_item, pointer(U32, np.array([5, 8], np.uint32))) == 8


START = 3


@kernel
def count_from_a_constant(steps: int) -> int:
    total = START
    for step in range(steps):
        total = step + total
    return total


def test_a_variable_may_start_as_a_constant():
    assert count_from_a_constant(5) == 13
