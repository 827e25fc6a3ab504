"""Reading the terminal: from its bytes to Textual's events."""
