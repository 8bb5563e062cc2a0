"""A command on a real pseudo-terminal."""

import os
import pty
import re
import select
import subprocess
import termios
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from benchmarks.harness import Command

_ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=$]*[A-Za-z]")


class Terminal:
    def __init__(self, process: subprocess.Popen[bytes], device: int) -> None:
        self.process, self.device, self.output = process, device, bytearray()

    def type(self, keys: str) -> None:
        os.write(self.device, keys.encode())

    def read(self, seconds: float) -> bytes:
        """All that is written in the next so many seconds."""
        start, end = len(self.output), time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if select.select([self.device], [], [], left)[0]:
                self.output += os.read(self.device, 1 << 16)
        return bytes(self.output[start:])

    def wait_for(self, pattern: str, limit: float = 90) -> None:
        """Until text written from now on matches."""
        start, end = len(self.output), time.monotonic() + limit
        while not re.search(pattern, text_of(self.output[start:])):
            if time.monotonic() > end:
                raise TimeoutError(f"no {pattern!r} in {text_of(self.output)[-2000:]!r}")
            self.read(0.005)


def text_of(output: bytes | bytearray) -> str:
    return _ESCAPES.sub(b"", output).decode(errors="replace")


@contextmanager
def on_terminal(
    command: Command, columns: int, rows: int, environment: Mapping[str, str] | None = None
) -> Iterator[Terminal]:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(ours, (rows, columns))
    inherited = {
        name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS", "LINES")
    }
    variables = inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor", **(environment or {})}
    process = subprocess.Popen(
        list(map(str, command)),
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=variables,
        start_new_session=True,
    )
    try:
        yield Terminal(process, ours)
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
