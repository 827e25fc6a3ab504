"""The log and the roster, written out for people and for programs."""
