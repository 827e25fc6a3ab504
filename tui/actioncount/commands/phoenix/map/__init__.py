"""The verbs and slots for the hex map."""
