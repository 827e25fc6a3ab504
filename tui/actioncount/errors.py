"""The ways in which something is turned down."""


class Refusal(Exception):
    """Bad input. The message says what is wrong and how to put it right; nothing has changed."""


class SaveError(Refusal):
    """A campaign's files could not be read or written. The message names the file."""


class BadDice(Refusal):
    """Typed dice that can't be right. The message tells of nothing else: a player may read it."""
