"""The parts of a state that only one rule system reads.

They are data alone, and stand beside `state` because together they are the save format.
"""
