"""The verbs for kit, attacks and wounds."""
