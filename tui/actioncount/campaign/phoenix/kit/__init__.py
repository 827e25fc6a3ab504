"""What a figure holds, wears and carries."""
