"""The percentile skill system for Phoenix Command, and the book tables behind it."""
