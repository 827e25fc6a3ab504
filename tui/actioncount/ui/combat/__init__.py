"""The referee's screen for play."""
