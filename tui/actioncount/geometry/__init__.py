"""Hexes, thin walls, sight lines and routes. It is pure, and belongs to neither rule system."""
