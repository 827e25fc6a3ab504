"""Seeing, identifying and hearing."""
