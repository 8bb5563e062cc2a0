"""The ways to advance a pattern, and the choice among them. See docs/engines.md."""
