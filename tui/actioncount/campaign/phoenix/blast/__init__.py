"""Grenades, launchers and charges."""
