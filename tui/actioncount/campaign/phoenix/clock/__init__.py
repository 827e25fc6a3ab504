"""Phases, impulses and counts, and what happens as each closes."""
