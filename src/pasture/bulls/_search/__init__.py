"""The engines behind `plan` and `optimize`. Each file builds on those above it.

Kernels
    lanes       vectors of one byte for each of 128 guesses
    tally       scoring secrets against a block of guesses, and counting the parts
    book        a game's codes, and the trees made of them
    canonical   names for a set of candidates that depend only on its structure
    symmetry    which guesses are the same but for names
    greedy      the heuristics
    memo        what is known of sets already met
    table       scores kept for the subsets of one set
    bounds      lower bounds, read from a table
    exact       branch and bound
Python
    scoring, weights, trees     codes, ratings and trees as arrays
    workshop    the kernels' memory, and the calls to them
    jobs        what a thread or a worker runs
    proof       the top of the search, shared out as jobs
    checkpoint  the same, on disk
    campaign    from a heuristic's tree to a proof
"""
