"""The Game of Life and its relatives."""

from typing import TYPE_CHECKING

from pasture._lazy import lazy_names

if TYPE_CHECKING:
    from ._census.soups import soup as soup
    from ._evolve import Progress as Progress
    from ._evolve import advance as advance
    from ._evolve import evolve as evolve
    from ._pattern import Pattern as Pattern
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "_census.soups": ["soup"],
            "_evolve": ["Progress", "advance", "evolve"],
            "_pattern": ["Pattern"],
        },
    )
