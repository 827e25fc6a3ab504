"""A campaign driven as a referee drives it: by typed lines."""

from click.testing import CliRunner

from actioncount import session
from actioncount.cli.main import main


class Table:
    def __init__(self, folder, seed=1):
        self.folder = folder
        self.session = session.Session(folder, seed)

    @classmethod
    def new(cls, folder, system, seed=1):
        session.create(folder, system)
        return cls(folder, seed)

    def run(self, script):
        """Run each line, all of which must succeed; return the last one's JSON result."""
        for line in filter(str.strip, script.splitlines()):
            result = self.session.execute(line)
            assert result.ok, f"{line.strip()}: {result.text}"
        return result.as_json()

    def roll(self, script):
        """Return the only roll of the script's last line."""
        (roll,) = self.run(script)["rolls"]
        return roll

    def refused(self, line):
        """Return the one-line message, having checked that nothing changed on disk."""
        before = (self.folder / "campaign.json").read_bytes()
        result = self.session.execute(line)
        assert not result.ok, f"{line}: {result.text}"
        assert "\n" not in result.text
        assert (self.folder / "campaign.json").read_bytes() == before
        return result.text

    def show(self, name):
        return self.run(f"show {name}")["character"]

    @property
    def state(self):
        return self.session.world.state


def cli(*args, input=None):
    """Run the command line in this process. A traceback fails the test."""
    return CliRunner().invoke(main, [str(arg) for arg in args], input=input, catch_exceptions=False)
