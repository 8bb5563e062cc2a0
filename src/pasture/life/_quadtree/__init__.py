"""Where a pattern's cells are kept."""

from pasture.life._quadtree.tree import LEAF_LEVEL, LEAF_SIDE, Box, Quadtree

__all__ = ["LEAF_LEVEL", "LEAF_SIDE", "Box", "Quadtree"]
