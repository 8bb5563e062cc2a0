"""Bulls and Cows, and Mastermind."""

from typing import TYPE_CHECKING

from pasture._lazy import lazy_names

if TYPE_CHECKING:
    from ._game import BULLS_AND_COWS as BULLS_AND_COWS
    from ._game import MASTERMIND as MASTERMIND
    from ._game import Game as Game
    from ._hint import Hint as Hint
    from ._hint import hint as hint
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "_game": ["BULLS_AND_COWS", "MASTERMIND", "Game"],
            "_hint": ["Hint", "hint"],
        },
    )
