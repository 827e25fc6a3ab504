"""The screen for browsing a saved log."""
