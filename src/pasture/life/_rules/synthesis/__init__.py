"""Turning a rule into as few gates as can be found in a moment, since gates are what every engine pays for.

`network` holds gates by their truth tables, `search` adds gates until they compute a function, and `rewiring`
then takes some away. `two_state` applies those to a rule's table; `many_state` builds around the result.
"""
