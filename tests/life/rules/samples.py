"""Random rules of each family, in spellings that bgolly reads too."""

import base64

LETTERS = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce", ""]


def counts(chance, least=0, most=8):
    return "".join(str(count) for count in range(least, most + 1) if chance.random() < 0.45)


def lettered(chance, least=0):
    return "".join(
        count + (chance.choice(["", "-"]) + letters if letters else "")
        for count in counts(chance, least)
        for allowed in [LETTERS[int(count)]]
        for letters in ["".join(chance.sample(allowed, chance.randint(0, len(allowed))))]
    )


def mapped(chance, size, first=0):
    bits = chance.getrandbits(size - 1) | first << size - 1
    return "MAP" + base64.b64encode(bits.to_bytes(size // 8)).decode().rstrip("=")


WITHOUT_B0 = {
    "life-like": lambda chance: f"B{counts(chance, 1)}/S{counts(chance)}",
    "hexagonal": lambda chance: f"B{counts(chance, 1, 6)}/S{counts(chance, 0, 6)}H",
    "von Neumann": lambda chance: f"B{counts(chance, 1, 4)}/S{counts(chance, 0, 4)}V",
    "isotropic": lambda chance: f"B{lettered(chance, 1)}/S{lettered(chance)}",
    "MAP": lambda chance: mapped(chance, 512),
    "small MAP": lambda chance: mapped(chance, chance.choice([128, 32])),
}
WITH_B0 = {
    "B0 and S8": lambda chance: f"B0{counts(chance, 1)}/S{counts(chance, 0, 7)}8",
    "B0": lambda chance: f"B0{counts(chance, 1)}/S{counts(chance, 0, 7)}",
    "hexagonal B0": lambda chance: f"B0{counts(chance, 1, 6)}/S{counts(chance, 0, 6)}H",
    "von Neumann B0": lambda chance: f"B0{counts(chance, 1, 4)}/S{counts(chance, 0, 4)}V",
    "isotropic B0": lambda chance: f"B0{lettered(chance, 1)}/S{lettered(chance)}",
    "MAP B0": lambda chance: mapped(chance, chance.choice([512, 128, 32]), 1),
}
TWO_STATE = WITHOUT_B0 | WITH_B0 | {"Wolfram": lambda chance: f"W{chance.randrange(0, 256, 2)}"}


def generations(chance):
    base = chance.choice(list(WITHOUT_B0.values()))(chance)
    states = chance.choice([3, 4, 5, 8, 9, 21, 129, 256])
    suffix = base[-1] if base[0] == "B" and base[-1] in "HV" else ""
    return f"{base.removesuffix(suffix)}/{states}{suffix}"
