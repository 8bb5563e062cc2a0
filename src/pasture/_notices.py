"""Remarks that are neither results nor errors. The library never prints: a front end listens here."""

from collections.abc import Callable
from functools import cache

listeners: list[Callable[[str], None]] = []


def announce(notice: str) -> None:
    for listener in listeners:
        listener(notice)


@cache
def announce_once(notice: str) -> None:
    announce(notice)
