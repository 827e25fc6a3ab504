"""The subcommands. Each imports what it needs, so only the screens load Textual."""
