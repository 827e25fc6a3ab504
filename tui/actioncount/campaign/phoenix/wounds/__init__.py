"""Wounds, knockouts and recovery."""
