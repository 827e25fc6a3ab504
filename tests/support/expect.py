"""Short ways to say what a result should hold."""

from contextlib import contextmanager


def pick(mapping, keys):
    """Return the values under some space-separated keys; None for one that is absent."""
    return tuple(mapping.get(key) for key in keys.split())


def each(result, keys):
    """Return `pick` of every roll in a result; bare values for a single key."""
    picked = [pick(roll, keys) for roll in result["rolls"]]
    return picked if " " in keys else [value for (value,) in picked]


def terms(roll):
    """Return a roll's sum as labels and values."""
    return {label: value for label, value, *_ in roll["parts"]}


@contextmanager
def noting(note):
    """Add the note, such as a seed, to any failure."""
    try:
        yield
    except Exception as error:
        error.add_note(note)
        raise
