"""Rules that are known by a name."""

import re

# The keys are in lower case, with letters and digits only.
_WELL_KNOWN = {
    "life": "B3/S23",
    "conway": "B3/S23",
    "conwayslife": "B3/S23",
    "gameoflife": "B3/S23",
    "conwaysgameoflife": "B3/S23",
    "2x2": "B36/S125",
    "34life": "B34/S34",
    "amoeba": "B357/S1358",
    "anneal": "B4678/S35678",
    "antilife": "B0123478/S01234678",
    "coral": "B3/S45678",
    "dayandnight": "B3678/S34678",
    "daynight": "B3678/S34678",
    "diamoeba": "B35678/S5678",
    "drylife": "B37/S23",
    "eightlife": "B3/S238",
    "fredkin": "B1357/S02468",
    "gnarl": "B1/S1",
    "highlife": "B36/S23",
    "honeylife": "B38/S238",
    "justfriends": "B2-a/S12",
    "lifewithoutdeath": "B3/S012345678",
    "livefreeordie": "B2/S0",
    "longlife": "B345/S5",
    "maze": "B3/S12345",
    "mazectric": "B3/S1234",
    "morley": "B368/S245",
    "move": "B368/S245",
    "pedestrianlife": "B38/S23",
    "replicator": "B1357/S1357",
    "seeds": "B2/S",
    "serviettes": "B234/S",
    "tlife": "B3/S2-i34q",
    "briansbrain": "/2/3",
    "starwars": "345/2/4",
    "bosco": "R5,C0,M1,S34..58,B34..45,NM",
    "boscosrule": "R5,C0,M1,S34..58,B34..45,NM",
}


def spelled_out(name: str) -> str | None:
    """The rule that has this name, whatever its case, spaces and punctuation."""
    return _WELL_KNOWN.get(re.sub(r"[\s&'’_-]", "", name.lower()))


def unsupported_family(name: str) -> str | None:
    """What to call a rule of Golly's that pasture cannot run."""
    lower = name.lower()
    if lower in ("jvn29", "jvn-29", "nobili32", "jvn-32", "hutton32", "modjvn-32"):
        return "Golly's built-in von Neumann automata"
    if lower.endswith("super"):
        return "Super rules"
    if re.match(r"3d\s*[0-9,.]*/", lower):
        return "3D rules"
    return None
