"""The verbs of a Target-12 campaign."""
