"""The processes that a trial starts: Troth's servers, and a PostgreSQL of their own."""

import os
import re
import resource
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile

from tests.benchmarks.server import MANAGE


class Postgres:
    def __init__(self, folder):
        self.folder, self.url = folder, f"postgres://troth@/postgres?host={folder}"
        self._run("initdb", "-U", "troth", "-A", "trust", "-E", "UTF8")

    def control(self, *arguments, check=True):
        options = f"-c listen_addresses= -k {self.folder}"
        self._run("pg_ctl", "-w", "-l", os.devnull, "-o", options, *arguments, check=check)

    def _run(self, program, *arguments, check=True):
        found = shutil.which(program) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"))
        # PostgreSQL refuses to run as root.
        as_user = ["unshare", "--map-user=1000", "--map-group=1000"] if os.geteuid() == 0 else []
        subprocess.run([*as_user, found, "-D", self.folder, *arguments], check=check, capture_output=True)


class Server:
    def __init__(self, env, log, most_bytes=None):
        self.env, self.log, self.most_bytes, self.port = env, log, most_bytes, 0
        self.start()

    def start(self):
        command = [*MANAGE, "serve", "--port", str(self.port)]
        self.process = subprocess.Popen(
            command, env=self.env, stdout=subprocess.PIPE, stderr=self.log, text=True
        )
        if self.most_bytes:
            resource.prlimit(self.process.pid, resource.RLIMIT_DATA, (self.most_bytes, self.most_bytes))
        self.port = int(re.search(r":(\d+)/", self.process.stdout.readline())[1])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @property
    def cpu_seconds(self):
        ticks = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    @property
    def peak_mb(self):
        return (
            int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1])
            // 1_000
        )


class Rig(ExitStack):
    def __init__(self, folder, database):
        super().__init__()
        self.folder, self.postgres = folder, None
        self.env = {
            name: each for name, each in os.environ.items() if not name.startswith(("TROTH_", "DATABASE_URL"))
        }
        self.env |= {
            "DJANGO_SETTINGS_MODULE": "campaign.config.settings",
            "TROTH_DATA_DIR": str(folder / "data"),
            "TROTH_DISCORD": "false",
            "TROTH_API_RATE": "1000000",
        }
        self._log = self.enter_context(TemporaryFile("a+"))  # noqa: SIM115
        if database == "postgresql":
            self.postgres = Postgres(folder / "postgres")
            self.env["DATABASE_URL"] = self.postgres.url
            self.postgres.control("start")
            self.callback(self.postgres.control, "stop", "-m", "immediate", check=False)

    def serve(self, **options):
        self.callback((server := Server(self.env, self._log, **options)).kill)
        return server

    def manage(self, *arguments, **variables):
        subprocess.run(
            [*MANAGE, *map(str, arguments)], env=self.env | variables, check=True, stdout=subprocess.PIPE
        )

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()
