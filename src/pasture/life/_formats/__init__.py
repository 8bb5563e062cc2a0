"""Patterns as text and files.

Reading is a pipeline that never holds a whole file: `packing` unwraps it, `text` cuts it into blocks and
lines, `reading` tells its format, and that format's module fills in a `draft`. `writing` goes the other way.
"""
