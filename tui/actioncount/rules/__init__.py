"""The rule texts as pure functions and tables. Nothing here knows of a campaign."""
