"""Phoenix Command play: counts, sight, hearing, shots and wounds."""
