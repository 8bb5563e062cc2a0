"""Machine code, kept on disk between runs.

A file is the object code behind a checksum of its symbol and contents. Whatever is wrong with the
folder or a file in it, the only cost is compiling again.
"""

import hashlib
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import llvmlite.binding as llvm

from pasture._files import replacing
from pasture._jit import target

_CHECKSUM_BYTES = 32
_lock = threading.RLock()
_addresses: dict[str, int] = {}
_loading = threading.local()


def working_time() -> float:
    """A clock that stands still while this thread loads or compiles, for timing the work itself."""
    return time.perf_counter() - getattr(_loading, "seconds", 0.0)


def load(name: str, fingerprint: str, translate: Callable[[str], list[str]]) -> int:
    """The address of a function. `translate(symbol)` gives its LLVM modules, if it has to be compiled."""
    symbol, started = _symbol(name, fingerprint), working_time()
    with _lock:
        if symbol not in _addresses:
            code = _read(symbol) or _write(symbol, target.build(translate(symbol), symbol))
            _linker().add_object_file(llvm.ObjectFileRef.from_data(code))
            _linker().finalize_object()
            _addresses[symbol] = _linker().get_function_address(symbol)
    _loading.seconds = time.perf_counter() - started
    return _addresses[symbol]


def holds(name: str, fingerprint: str) -> bool:
    return _read(_symbol(name, fingerprint)) is not None


def _symbol(name: str, fingerprint: str) -> str:
    return f"{name.lstrip('_')}_{fingerprint}"


@cache
def _linker() -> llvm.ExecutionEngine:
    return llvm.create_mcjit_compiler(llvm.parse_assembly("", llvm.create_context()), target.machine())


def _path(symbol: str) -> Path:
    folder = os.environ.get("PASTURE_CACHE")
    if not folder:
        from platformdirs import user_cache_dir

        folder = user_cache_dir("pasture", appauthor=False)
    return Path(folder, f"{symbol}.o")


def _checksum(symbol: str, code: bytes) -> bytes:
    return hashlib.sha256(symbol.encode() + code).digest()


def _read(symbol: str) -> bytes | None:
    try:
        stored = _path(symbol).read_bytes()
    except OSError:
        return None
    checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return code if checksum == _checksum(symbol, code) else None


def _write(symbol: str, code: bytes) -> bytes:
    with suppress(OSError):
        _path(symbol).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(_path(symbol)) as file:
            file.write(_checksum(symbol, code) + code)
    return code
