"""The `actioncount` command."""

import click

from actioncount.cli.group import PlainGroup
from actioncount.cli.parameters import saves_option
from actioncount.cli.subcommands import campaigns, reports, screens, seats

# In the order of docs/cli.md.
_SUBCOMMANDS = (
    screens.demo,
    campaigns.new,
    campaigns.list_campaigns,
    screens.play,
    screens.review,
    screens.join,
    campaigns.run,
    reports.status,
    reports.print_map,
    reports.log,
    reports.export,
    campaigns.import_file,
    reports.roster,
    reports.table,
    seats.invite,
    seats.uninvite,
    campaigns.repair,
)


@click.group(
    cls=PlainGroup,
    commands=_SUBCOMMANDS,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND] [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="actioncount")
@saves_option
@click.pass_context
def main(context: click.Context) -> None:
    """Referee Phoenix Command or Powers & Perils. With no command, pick a campaign.

    NAME is the name of a saved campaign, or its path. For shell completion, put this in
    ~/.bashrc (zsh_source and fish_source work alike):

    \b
        eval "$(_ACTIONCOUNT_COMPLETE=bash_source actioncount)"
    """
    if context.invoked_subcommand is None:
        screens.pick()
