"""Kernels: plain annotated Python, compiled by Numba once and then loaded without it. See docs/kernels.md."""

from pasture._jit.functions import Kernel, MachineCode, kernel, primitive
from pasture._jit.memory import I8, I16, I32, U8, U16, U32, Ptr, Struct, allocate, pointer, size_of

__all__ = [
    "I8", "I16", "I32", "U8", "U16", "U32",
    "Kernel", "MachineCode", "Ptr", "Struct",
    "allocate", "kernel", "pointer", "primitive", "size_of",
]  # fmt: skip
