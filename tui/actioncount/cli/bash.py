"""Completion for bash that quotes what it inserts. click's own inserts a name as it is."""

import os
import re
import shlex

from click.shell_completion import BashComplete

# COMP_WORDS is split at = and : too, so the line is sent whole, up to the cursor. $2 is the end
# of it that readline will replace.
_SCRIPT = """\
%(complete_func)s() {
    local kind text
    while IFS=, read -r kind text; do
        case $kind in
            dir) compopt -o dirnames ;;
            file) compopt -o default ;;
            plain) COMPREPLY+=("$text") ;;
        esac
    done < <(env _TYPED="${COMP_LINE:0:COMP_POINT}" _REPLACED="$2" \\
        %(complete_var)s=bash_complete "$1")
}
complete -o nosort -F %(complete_func)s %(prog_name)s
"""
_SHELL_SIGN = re.compile(r"[^\w.,/+%\x80-\U0010ffff-]")
_LIVE_IN_DOUBLE_QUOTES = re.compile(r'["$`\\]')


def _split(line: str) -> tuple[list[str], str]:
    """Return the words, the last of which may be empty or unfinished, and any open quote."""
    # The added letter makes a word after a final space, and gives a final backslash its due.
    for quote in ("", '"', "'"):
        try:
            *words, last = shlex.split(f"{line}x{quote}")
        except ValueError:
            continue
        dangling = quote == '"' and (len(line) - len(line.rstrip("\\"))) % 2
        return [*words, last[: -2 if dangling else -1]], quote
    raise AssertionError("A line ends outside quotes, or within one of the two kinds.")


def _escaped(text: str, quote: str) -> str:
    if not quote:
        return _SHELL_SIGN.sub(r"\\\g<0>", text)
    if quote == "'":
        text = text.replace("'", r"'\''")
    else:  # Within double quotes, nothing stops ! from recalling history.
        text = _LIVE_IN_DOUBLE_QUOTES.sub(r"\\\g<0>", text).replace("!", r'"\!"')
    # readline takes a quote at either end for the opening or the closing one.
    opening = quote if text.startswith(quote) else ""
    closing = quote if text.endswith(quote) else ""
    return opening + text + closing


class QuotingBash(BashComplete):
    source_template = _SCRIPT

    def complete(self) -> str:
        if "_TYPED" not in os.environ:  # The shell still has click's script.
            return super().complete()
        line = os.environ["_TYPED"]
        (*earlier, word), _ = _split(line)
        (*_, kept), quote = _split(line.removesuffix(os.environ["_REPLACED"]))
        option = word[: word.find("=") + 1] if word.startswith("-") else ""
        return "\n".join(
            f"{item.type},{_escaped((option + item.value)[len(kept) :], quote)}"
            for item in self.get_completions(earlier[1:], word)
        )
