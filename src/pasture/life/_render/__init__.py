"""Pictures of patterns: `sampling` measures cells, `pixels` colours them, `framing` chooses the view."""
