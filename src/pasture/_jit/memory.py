"""Raw memory that Python and kernels share, and read with the same expressions.

Only memory has widths. Every integer that is read becomes an `int` (in a kernel, an int64), and one
that is written is cut to fit, so there is no unsigned arithmetic to go wrong. Nothing checks bounds.
"""

import ctypes
import mmap
import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Self, TypeVar, get_origin

if TYPE_CHECKING:
    from typing import TypeAlias

    I8: TypeAlias = int
    I16: TypeAlias = int
    I32: TypeAlias = int
    U8: TypeAlias = int
    U16: TypeAlias = int
    U32: TypeAlias = int
else:
    from ctypes import c_int8 as I8  # noqa: N812
    from ctypes import c_int16 as I16  # noqa: N812
    from ctypes import c_int32 as I32  # noqa: N812
    from ctypes import c_uint8 as U8  # noqa: N812
    from ctypes import c_uint16 as U16  # noqa: N812
    from ctypes import c_uint32 as U32  # noqa: N812

T = TypeVar("T")

NUMBERS: dict[Any, Any] = {int: ctypes.c_int64, float: ctypes.c_double, bool: ctypes.c_bool}
NUMBERS |= {narrow: narrow for narrow in (I8, I16, I32, U8, U16, U32)}

CACHE_LINE = 64
_ADDRESS_BYTES = 8
_MAPPED_FROM = 1 << 16  # larger blocks come straight from the system, which zeroes pages as they are touched
_HUGE_FROM = 1 << 22
_MAP_NORESERVE = getattr(mmap, "MAP_NORESERVE", 0)


@dataclass(frozen=True)
class PointerTo:
    """What `Ptr[item]` means at run time. Not a tuple, which `Callable[[Ptr[item]], ...]` would unpack."""

    item: Any


class Ptr(Generic[T]):
    """The address of consecutive items. It keeps their owner alive."""

    __slots__ = ("address", "item", "owner")

    def __init__(self, item: type[T], address: int, owner: object = None) -> None:
        self.item, self.address, self.owner = item, address, owner

    def __class_getitem__(cls, item: Any) -> PointerTo:
        return PointerTo(item)

    def __getitem__(self, index: int) -> T:
        address = self.address + index * size_of(self.item)
        value: Any
        if self.item in NUMBERS:
            value = NUMBERS[self.item].from_address(address).value
        else:
            value = _struct_at(self.item, address, self.owner)
        return value  # type: ignore[no-any-return]

    def __setitem__(self, index: int, value: T) -> None:
        NUMBERS[self.item].from_address(self.address + index * size_of(self.item)).value = value

    def __add__(self, count: int) -> "Ptr[T]":
        return Ptr(self.item, self.address + count * size_of(self.item), self.owner)

    def __sub__(self, count: int) -> "Ptr[T]":
        return self + -count

    def view(self, count: int) -> memoryview:
        """The first items, not copied: `numpy.asarray` takes it. Structs show as their bytes."""
        block = (ctypes.c_char * (count * size_of(self.item))).from_address(self.address)
        vars(block)["owner"] = self.owner
        return memoryview(block).cast("B").cast(NUMBERS.get(self.item, U8)._type_)


class Field:
    """One field of a struct: a number, a reference, or with a `count` an array held inside the struct."""

    def __init__(self, name: str, annotation: Any, earliest: int) -> None:
        inline = get_origin(annotation) is Annotated
        self.name = name
        self.kind: Any = annotation.__origin__ if inline else annotation
        self.count: int | None = annotation.__metadata__[0] if inline else None
        self._number = NUMBERS.get(self.kind)
        if self.count is None:
            self.size = self.alignment = size_of(self.kind) if self._number else _ADDRESS_BYTES
        else:
            self.size = self.count * size_of(self.kind.item)
            self.alignment = min(self.size & -self.size, _ADDRESS_BYTES)
        self.offset = _round_up(earliest, self.alignment)

    def __get__(self, struct: "Struct", owner: type) -> Any:
        address = struct.address + self.offset
        if self._number:
            return self._number.from_address(address).value
        if self.count is not None:
            return Ptr(self.kind.item, address, struct._owner)
        target = ctypes.c_int64.from_address(address).value
        held = struct._owner.references.get(address)
        if held is not None and held.address == target:
            return held
        # A kernel has set it, perhaps by swapping two of this struct's fields.
        if isinstance(self.kind, PointerTo):
            return Ptr(self.kind.item, target, struct._owner)
        return _struct_at(self.kind, target, struct._owner)

    def __set__(self, struct: "Struct", value: Any) -> None:
        address = struct.address + self.offset
        if self._number:
            self._number.from_address(address).value = value
            return
        if self.count is not None:
            raise AttributeError(f"{self.name} is held inside the struct: set its items")
        ctypes.c_int64.from_address(address).value = address_of(value, self.kind)
        struct._owner.references[address] = value


class Struct:
    """Named fields at a fixed address, laid out as in C. Declare them as annotations; they start at zero."""

    __slots__ = ("_owner", "address")
    fields: ClassVar[dict[str, Field]]
    nbytes: ClassVar[int]

    def __init_subclass__(cls) -> None:
        cls.fields, end = {}, 0
        for name, annotation in cls.__annotations__.items():
            if hasattr(Struct, name) or name in Struct.__annotations__:
                raise TypeError(f"{cls.__name__} cannot have a field named {name}")
            cls.fields[name] = field = Field(name, annotation, end)
            setattr(cls, name, field)
            end = field.offset + field.size
        cls.nbytes = _round_up(end, max(field.alignment for field in cls.fields.values()))

    def __init__(self, **values: Any) -> None:
        self._owner = _Block(self.nbytes)
        self.address = self._owner.address
        for name, value in values.items():
            self.fields[name].__set__(self, value)

    @classmethod
    def _at(cls, address: int, owner: "_Block") -> Self:
        struct = cls.__new__(cls)
        struct.address, struct._owner = address, owner
        return struct


class _Block:
    """Zeroed memory that starts on a cache line, and whatever the pointers stored in it refer to."""

    __slots__ = ("address", "buffer", "references")

    def __init__(self, size: int) -> None:
        self.buffer = _map(size) if size >= _MAPPED_FROM else bytearray(size + CACHE_LINE)
        self.address = _round_up(ctypes.addressof(ctypes.c_char.from_buffer(self.buffer)), CACHE_LINE)
        self.references: dict[int, Any] = {}


def _map(size: int) -> mmap.mmap:
    try:
        if not hasattr(mmap, "MAP_PRIVATE"):
            return mmap.mmap(-1, size)
        pages = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE | _MAP_NORESERVE)
    except (OSError, OverflowError) as error:
        raise MemoryError from error
    if size >= _HUGE_FROM and hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):  # huge pages are only an optimisation
            pages.madvise(mmap.MADV_HUGEPAGE, _HUGE_FROM // 4)  # not the start: light use stays cheap
    return pages


def _struct_at(kind: Any, address: int, owner: object) -> Any:
    return kind._at(address, owner)


def _round_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit


def size_of(item: Any) -> int:
    """The bytes that a number, struct or vector takes in memory."""
    size: int = ctypes.sizeof(NUMBERS[item]) if item in NUMBERS else item.nbytes
    return size


def allocate(item: type[T], count: int) -> Ptr[T]:
    """Zeroed items. A large block takes memory only as it is touched."""
    block = _Block(count * size_of(item))
    return Ptr(item, block.address, block)


def clear_from(items: Ptr[Any], first: int, end: int) -> None:
    """Zero an allocation from item `first` on, giving its pages back. Past `end` it is zero already."""
    assert isinstance(items.owner, _Block)
    pages, start, stop = items.owner.buffer, first * size_of(items.item), end * size_of(items.item)
    if isinstance(pages, mmap.mmap) and sys.platform == "linux" and _round_up(start, mmap.PAGESIZE) < stop:
        stop = _round_up(start, mmap.PAGESIZE)
        pages.madvise(mmap.MADV_DONTNEED, stop)
    ctypes.memset(items.address + start, 0, max(stop - start, 0))


def pointer(item: type[T], data: Any) -> Ptr[T]:
    """Point into bytes, a bytearray, an array or a contiguous NumPy array, without copying."""
    if isinstance(data, bytes):
        return Ptr(item, ctypes.cast(ctypes.c_char_p(data), ctypes.c_void_p).value or 0, data)
    view = memoryview(data)
    if not view.c_contiguous or (item in NUMBERS and view.itemsize not in (1, size_of(item))):
        raise TypeError(f"these are not contiguous items of {size_of(item)} bytes")
    if hasattr(data, "__array_interface__"):
        return Ptr(item, data.__array_interface__["data"][0], data)
    return Ptr(item, ctypes.addressof(ctypes.c_char.from_buffer(view)) if view.nbytes else 0, view)


def address_of(value: Any, kind: Any) -> int:
    """The address to hand a kernel that expects `kind`. Handing it anything else would corrupt memory."""
    if isinstance(kind, PointerTo):
        fits = isinstance(value, Ptr) and value.item is kind.item
    else:
        fits = isinstance(value, kind if isinstance(kind, type) else get_origin(kind))
    if not fits:
        raise TypeError(f"expected {kind}, not {value!r}")
    address: int = value.address
    return address
