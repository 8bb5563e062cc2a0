"""Random soups, and a census of what they leave."""
