"""The engines behind `plan` and `optimize`. Each file builds on those above it.

lanes       vectors of one byte for each of 128 guesses
tally       scoring secrets against a block of guesses, and counting the parts
scoring     codes as arrays, and the above for Python
symmetry    which guesses, and which sets of candidates, are the same but for names
greedy      the one-move heuristics
memo        what is known of sets already seen
table       scores kept for the subsets of one set, and the bounds read from them
exact       branch and bound
workshop    the kernels' memory, and the jobs that a thread or a worker runs
proof       the top of the search, shared out as jobs
checkpoint  the same, on disk
"""
