"""Score secrets against a block of guesses at once, and count how the scores fall.

A *score* is a hint as one byte: `bulls * length + bulls + cows`. It is a sum of one *term* for each
position of the secret: `length` if the guess has the same symbol there, plus 1 if the guess has more
copies of that symbol than the secret has earlier on. A set of secrets has few different terms, so each
is worked out once for a block of guesses, and a secret then costs `length` additions.

Counting uses table lookups. Scores fall into *groups* of 16, the reach of one lookup, and each lookup
counts a *pair* of scores, one in each half of a byte. A score's *slot* is its place among those pairs.
The win has no slot, so "parts" here never include it.

Nothing depends on the shape of the game at compile time, so a new game compiles nothing.
"""

from pasture._jit import I32, U8, Ptr, Struct, kernel
from pasture._jit.bits import lesser
from pasture._jit.pointers import clear, scratch
from pasture._jit.vectors import equal, less, load, splat, store
from pasture.bulls._search.lanes import FULL, LANES, LOOKUP_BYTES, Block, bits_in, capped_sum, lookup

BATCH = 15  # the most that half a byte can count
SCORES = 256


class Rules(Struct):
    """What scoring needs to know of a game."""

    length: int
    symbols: int
    win: int  # the highest score
    branching: int  # how many other scores there are
    groups: int
    slots: int
    pairs_end: Ptr[int]  # for each group
    pairs: Ptr[U8]  # for each pair, a lookup table that gives 1 for one score and 16 for the other
    marks: Ptr[U8]  # for each group, two lookup tables that give each score a bit of its own


class Term(Struct):
    position: I32
    symbol: I32
    copies: I32  # of the symbol, earlier in the secret


class Scorer(Struct):
    """A set of secrets, taken apart into terms."""

    rules: Rules
    count: int
    recipes: Ptr[I32]  # for each secret and position, where in `values` its term is
    terms: Ptr[Term]
    term_count: int
    term_numbers: Ptr[I32]  # by position, symbol and copies: 1 + the term's index, or 0
    symbols: Ptr[int]  # those that the secrets have
    symbol_count: int
    copies: Ptr[U8]  # a block for each symbol: how many each guess has
    values: Ptr[U8]  # a block for each term


@kernel
def score_pair(rules: Rules, guess: Ptr[U8], secret: Ptr[U8]) -> int:
    score = 0
    for position in range(rules.length):
        symbol, spare = secret[position], 0
        for other in range(rules.length):
            spare += (guess[other] == symbol) - ((other < position) & (secret[other] == symbol))
        score += rules.length * (guess[position] == symbol) + (spare > 0)
    return score


@kernel(inline=False)
def lay_out(length: int, codes: Ptr[U8], chosen: Ptr[int], count: int, columns: Ptr[U8]) -> None:
    """Arrange guesses in blocks, one for each position in turn. The last guess fills any spare lanes."""
    for start in range(0, count, LANES):
        for lane in range(LANES):
            code = codes + chosen[lesser(start + lane, count - 1)] * length
            for position in range(length):
                columns[start * length + position * LANES + lane] = code[position]


@kernel(inline=False)
def take_secrets(scorer: Scorer, codes: Ptr[U8], chosen: Ptr[int], count: int) -> None:
    seen = scratch(U8, SCORES)
    clear(seen, SCORES)
    length = scorer.rules.length
    for index in range(scorer.term_count):
        old = scorer.terms[index]
        scorer.term_numbers[(old.symbol * length + old.position) * length + old.copies] = 0
    scorer.count, scorer.term_count, scorer.symbol_count = count, 0, 0
    for index in range(count):
        code = codes + chosen[index] * length
        for position in range(length):
            symbol, copies = code[position], 0
            for earlier in range(position):
                copies += code[earlier] == symbol
            number = scorer.term_numbers + ((symbol * length + position) * length + copies)
            if not number[0]:
                term = scorer.terms[scorer.term_count]
                term.position, term.symbol, term.copies = position, symbol, copies
                scorer.term_count += 1
                number[0] = scorer.term_count
                scorer.symbols[scorer.symbol_count] = symbol
                scorer.symbol_count += 1 - seen[symbol]
                seen[symbol] = 1
            scorer.recipes[index * length + position] = (number[0] - 1) * LANES


@kernel(inline=False)
def take_guesses(scorer: Scorer, columns: Ptr[U8]) -> None:
    """Work out every term for one block of guesses."""
    length = scorer.rules.length
    for index in range(scorer.symbol_count):
        symbol, copies = scorer.symbols[index], splat(Block, 0)
        for position in range(length):
            copies -= equal(load(Block, columns + position * LANES), splat(Block, symbol))
        store(scorer.copies + symbol * LANES, copies)
    for index in range(scorer.term_count):
        term = scorer.terms[index]
        bull = equal(load(Block, columns + term.position * LANES), splat(Block, term.symbol))
        match = less(splat(Block, term.copies), load(Block, scorer.copies + term.symbol * LANES))
        store(scorer.values + index * LANES, (bull & length) - match)


@kernel(inline=False)
def score_secrets(scorer: Scorer, first: int, count: int, scores: Ptr[U8]) -> None:
    """A block of scores for each of some secrets, against the guesses last taken."""
    length, values = scorer.rules.length, scorer.values
    recipe = scorer.recipes + first * length
    for index in range(count):
        score = splat(Block, 0)
        for position in range(length):
            score += load(Block, values + recipe[position])
        store(scores + index * LANES, score)
        recipe += length


@kernel(inline=True)
def _keys(scores: Block, group: int) -> Block:
    """Keys for `lookup` that find nothing outside the group."""
    return capped_sum(scores ^ (group * LOOKUP_BYTES), splat(Block, 0x70))


@kernel(inline=False)
def tally(rules: Rules, scores: Ptr[U8], rows: Ptr[int], count: int, sizes: Ptr[U8]) -> None:
    """Add up to BATCH blocks of scores, at the offsets in `rows`, to each slot's size. Sizes stop at FULL."""
    keys = scratch(U8, BATCH * LANES)
    first_pair = 0
    for group in range(rules.groups):
        for row in range(count):
            store(keys + row * LANES, _keys(load(Block, scores + rows[row]), group))
        for pair in range(first_pair, rules.pairs_end[group]):
            both = splat(Block, 0)
            for row in range(count):
                both += lookup(rules.pairs + pair * LOOKUP_BYTES, load(Block, keys + row * LANES))
            low, high = sizes + 2 * pair * LANES, sizes + (2 * pair + 1) * LANES
            store(low, capped_sum(load(Block, low), both & 15))
            store(high, capped_sum(load(Block, high), both >> 4))
        first_pair = rules.pairs_end[group]


@kernel(inline=True)
def count_parts(rules: Rules, scores: Ptr[U8], rows: Ptr[int], count: int) -> Block:
    """How many different scores each guess gives. Several times faster than finding the parts' sizes."""
    parts = splat(Block, 0)
    for group in range(rules.groups):
        marks = rules.marks + 2 * group * LOOKUP_BYTES
        low = high = splat(Block, 0)
        for row in range(count):
            keys = _keys(load(Block, scores + rows[row]), group)
            low |= lookup(marks, keys)
            high |= lookup(marks + LOOKUP_BYTES, keys)
        parts += bits_in(low) + bits_in(high)
    return parts


@kernel(inline=False)
def tally_secrets(scorer: Scorer, first: int, count: int, sizes: Ptr[U8]) -> None:
    """The parts' sizes for up to FULL secrets and the guesses last taken: a block for each slot."""
    scores, rows = scratch(U8, BATCH * LANES), scratch(int, BATCH)
    for row in range(BATCH):
        rows[row] = row * LANES
    clear(sizes, scorer.rules.slots * LANES)
    for done in range(0, count, BATCH):
        batch = lesser(BATCH, count - done)
        score_secrets(scorer, first + done, batch, scores)
        tally(scorer.rules, scores, rows, batch, sizes)


@kernel(inline=False)
def measure_parts(scorer: Scorer, some: Ptr[U8], sizes: Ptr[I32]) -> None:
    """The same for any number of secrets, in wider numbers. `some` is room for `tally_secrets`."""
    cells = scorer.rules.slots * LANES
    clear(sizes, cells)
    for first in range(0, scorer.count, FULL):
        tally_secrets(scorer, first, lesser(FULL, scorer.count - first), some)
        for cell in range(cells):
            sizes[cell] += some[cell]


@kernel(inline=False)
def sort_by_score(
    rules: Rules, codes: Ptr[U8], guess: int, members: Ptr[int], count: int, starts: Ptr[int], parts: Ptr[int]
) -> None:
    """Partition a set, keeping its order. The part with a score runs from `starts[score]` to the next."""
    clear(starts, rules.win + 3)
    guessed = codes + guess * rules.length
    for index in range(count):
        starts[score_pair(rules, guessed, codes + members[index] * rules.length) + 2] += 1
    for score in range(rules.win + 1):
        starts[score + 2] += starts[score + 1]
    for index in range(count):
        end = starts + (score_pair(rules, guessed, codes + members[index] * rules.length) + 1)
        parts[end[0]] = members[index]
        end[0] += 1
