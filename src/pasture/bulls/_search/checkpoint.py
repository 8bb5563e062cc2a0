"""A search on disk: the unfolded top of the proof, without the memo.

The file is two lines of JSON. The first names the format and the question, and has the SHA-256 of the
second, which is the state. A proof rests on those bounds, so a file that was altered is refused.
"""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from pasture._errors import FormatError
from pasture._files import replacing
from pasture.bulls._search.jobs import Option
from pasture.bulls._search.proof import Move, Position
from pasture.bulls._search.scoring import Indices
from pasture.bulls._search.workshop import Workshop

_FORMAT, _VERSION = "pasture-checkpoint", 1


@dataclass
class State:
    root: Position
    width: int  # of the search under way; 0 for the full one
    total_before: int  # it began
    bound: int  # proven, whatever the width


def write(path: Path, question: dict[str, Any], state: State) -> None:
    fields = {"width": state.width, "total_before": state.total_before, "bound": state.bound}
    body = json.dumps({**fields, "root": _position_fields(state.root)}, separators=(",", ":")).encode()
    header = {"format": _FORMAT, "version": _VERSION, **question, "sha256": hashlib.sha256(body).hexdigest()}
    with replacing(path) as file:
        file.write(json.dumps(header).encode() + b"\n" + body + b"\n")


def read(path: Path, question: dict[str, Any], shop: Workshop, members: Indices, left: int) -> State | None:
    """The saved search, or None if there is none yet."""
    if not path.exists() or not (data := path.read_bytes()):
        return None
    first, _, body = data.strip().partition(b"\n")
    try:
        header = json.loads(first)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != _FORMAT:
        raise FormatError(f"{path} is not a checkpoint, and was left as it is. Name another file.")
    if header.get("version") != _VERSION:
        raise FormatError(
            f"{path} is a checkpoint of a version that this pasture cannot read. Upgrade pasture."
        )
    if differing := [name for name in question if header.get(name) != question[name]]:
        raise FormatError(
            f"{path} is the checkpoint of another search: its setting for {differing[0].replace('_', ' ')} "
            "differs. Give the same options as before, or name another file."
        )
    if header.get("sha256") != hashlib.sha256(body).hexdigest():
        raise FormatError(f"{path} is damaged. Delete it to start the search again.")
    fields = json.loads(body)
    return State(
        _position(shop, members, left, fields["root"]),
        fields["width"],
        fields["total_before"],
        fields["bound"],
    )


def _position_fields(position: Position) -> dict[str, Any]:
    fields: dict[str, Any] = {"bound": position.bound, "settled": position.settled}
    if position.steps is not None:
        fields |= {"steps": position.steps.ravel().tolist(), "rank": position.rank}
    if position.waiting is not None and not position.settled:
        fields["floor"] = position.floor
        fields["waiting"] = [[move.guess, move.bound, move.rank] for move in reversed(position.waiting)]
        fields["started"] = [
            [move.guess, move.bound, move.rank, move.parts and [*map(_position_fields, move.parts.values())]]
            for move in position.started
        ]
    return fields


def _position(shop: Workshop, members: Indices, left: int, fields: dict[str, Any]) -> Position:
    position = Position(members, left, fields["bound"], settled=fields["settled"])
    if "steps" in fields:
        position.offer(np.array(fields["steps"], np.int32).reshape(-1, 4), fields["rank"])
    if "waiting" in fields:
        position.floor = fields["floor"]
        position.unfold([Option(*option) for option in fields["waiting"]])
        for guess, bound, rank, parts in fields["started"]:
            position.started.append(move := Move(guess, bound, rank))
            if parts:
                pairs = zip(shop.partition(members, guess).items(), parts, strict=True)
                move.parts = {score: _position(shop, part, left - 1, saved) for (score, part), saved in pairs}
    return position
