"""A real OpenSSH server on the loopback address, with throwaway keys and settings."""

import getpass
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

SSHD = Path("/usr/sbin/sshd")
INSTALLED = SSHD.exists() and all(map(shutil.which, ("ssh", "ssh-keygen")))

_CONFIG = """
ListenAddress 127.0.0.1:{port}
HostKey "{folder}/host"
AuthorizedKeysFile "{folder}/authorized_keys"
PidFile none
AuthenticationMethods publickey
PermitRootLogin forced-commands-only
PermitUserRC no
StrictModes no
UsePAM no
"""


class Server:
    def __init__(self, folder):
        self._folder = folder
        self.public_key, self.authorized_keys = folder / "user.pub", folder / "authorized_keys"
        for key in ("host", "user"):
            make = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key]
            subprocess.run(make, check=True)
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._port = spare.getsockname()[1]
        (folder / "config").write_text(_CONFIG.format(port=self._port, folder=folder))
        host_key = (folder / "host.pub").read_text()
        (folder / "known_hosts").write_text(f"[127.0.0.1]:{self._port} {host_key}")

    def __enter__(self):
        if os.geteuid() == 0:
            # Root's sshd needs this empty folder, which only the service manager would make.
            Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)
        log = self._folder / "log"
        log.touch()
        self._process = subprocess.Popen([SSHD, "-D", "-f", self._folder / "config", "-E", log])
        deadline = time.monotonic() + 30
        while "Server listening" not in log.read_text():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.__exit__()
                raise AssertionError(f"sshd did not start:\n{log.read_text()}")
            time.sleep(0.01)
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait()

    def client(self, *flags, command=()):
        """Return an ssh command line that uses none of the user's own settings or keys."""
        options = {
            "BatchMode": "yes",
            "IdentitiesOnly": "yes",
            "IdentityAgent": "none",
            "GlobalKnownHostsFile": os.devnull,
            "UserKnownHostsFile": f'"{self._folder}/known_hosts"',
            "LogLevel": "ERROR",
        }
        return [
            *("ssh", "-F", os.devnull, "-i", self._folder / "user", "-p", str(self._port)),
            *(f"-o{name}={value}" for name, value in options.items()),
            *(*flags, "-l", getpass.getuser(), "127.0.0.1", *command),
        ]
