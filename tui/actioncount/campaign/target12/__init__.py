"""Target-12 play: checks, competitions and expertise."""
