"""A player's screen."""
