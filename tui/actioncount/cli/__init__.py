"""The command line, and the subcommands that have no screen."""
