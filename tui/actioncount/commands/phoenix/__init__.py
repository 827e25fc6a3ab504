"""The verbs of a Phoenix Command campaign."""
