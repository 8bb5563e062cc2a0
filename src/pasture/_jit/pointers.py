# mypy: disable-error-code="empty-body"
"""Primitives on raw memory, and on memory that threads share."""

from typing import Any, TypeVar

from pasture._jit.functions import primitive
from pasture._jit.memory import CACHE_LINE, Ptr, size_of

T = TypeVar("T")


def _bytes(code: Any) -> int:
    """The size of the items that a primitive's first argument names or points to."""
    return size_of(getattr(code.kinds[0], "subject", int))


def _span(code: Any, count: Any) -> Any:
    return code.mul(count, code.integer(_bytes(code)))


@primitive(lambda code, item, start: start)
def recast(item: type[T], start: Ptr[Any]) -> Ptr[T]:
    """The same memory as other items. Never to or from structs: LLVM takes their memory to be apart."""


@primitive(lambda code, struct: code.ptrtoint(struct, code.result))
def address_of(struct: Any) -> int:
    """A struct as a number, for code that hands it on without knowing its type."""


@primitive(lambda code, kind, address: code.inttoptr(address, code.result))
def struct_at(kind: type[T], address: int) -> T: ...


@primitive(lambda code, item, count: code.stack(_span(code, count), CACHE_LINE))
def scratch(item: type[T], count: int) -> Ptr[T]:
    """Uninitialised items on the stack, until the kernel returns. Take them first thing, never in a loop."""


@primitive(
    lambda code, target, source, count: code.invoke_named(
        "llvm.memmove.p0.p0.i64", None, target, source, _span(code, count), code.integer(0, 1)
    )
)
def copy(target: Ptr[T], source: Ptr[T], count: int) -> None:
    """The two ranges may overlap."""


@primitive(
    lambda code, target, count: code.invoke_named(
        "llvm.memset.p0.i64", None, target, code.integer(0, 8), _span(code, count), code.integer(0, 1)
    )
)
def clear(target: Ptr[T], count: int) -> None: ...


def _emit_same(code: Any, first: Any, second: Any, count: Any) -> Any:
    equal = code.integer(0, 32)
    return code.icmp_signed(
        "==", code.invoke_named("memcmp", equal.type, first, second, _span(code, count)), equal
    )


@primitive(_emit_same)
def same(first: Ptr[T], second: Ptr[T], count: int) -> bool: ...


@primitive(
    lambda code, start: code.invoke_named(
        "llvm.prefetch.p0", None, start, *[code.integer(flag, 32) for flag in (0, 3, 1)]
    )
)
def prefetch(start: Ptr[Any]) -> None: ...


# Atomic operations on the integer that a pointer points to. A struct field that threads share is
# declared as an array of one: `Annotated[Ptr[int], 1]`. Narrow items are taken as unsigned.


def _place(code: Any, start: Any) -> Any:
    return code.typed(start, code.integer(0, 8 * _bytes(code)).type)


def _narrow(code: Any, value: Any) -> Any:
    return code.resize(value, code.integer(0, 8 * _bytes(code)).type)


def _emit_update(operation: str) -> Any:
    return lambda code, start, value: code.resize(
        code.atomic_rmw(operation, _place(code, start), _narrow(code, value), "seq_cst"), code.result
    )


def _emit_replace(code: Any, start: Any, old: Any, new: Any) -> Any:
    outcome = code.cmpxchg(_place(code, start), _narrow(code, old), _narrow(code, new), "seq_cst")
    return code.extract_value(outcome, 1)


@primitive(
    lambda code, start: code.resize(
        code.load_atomic(_place(code, start), "acquire", _bytes(code)), code.result
    )
)
def atomic_read(start: Ptr[Any]) -> int: ...


@primitive(
    lambda code, start, value: code.store_atomic(
        _narrow(code, value), _place(code, start), "release", _bytes(code)
    )
)
def atomic_write(start: Ptr[Any], value: int) -> None: ...


@primitive(_emit_update("add"))
def atomic_add(start: Ptr[Any], value: int) -> int:
    """Returns the value from before."""


@primitive(_emit_replace)
def atomic_replace(start: Ptr[Any], old: int, new: int) -> bool:
    """Write `new` if `old` is there, and say whether it was."""


@primitive(lambda code: code.invoke_named("sched_yield", code.integer(0, 32).type))
def yield_core() -> None:
    """Let another thread run, while waiting for one."""
