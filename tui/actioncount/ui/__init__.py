"""The Textual screens. They hold no game state."""
