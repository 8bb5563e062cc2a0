"""Every speed and memory figure in the docs, measured beside the peers. Run with `make bench`."""
