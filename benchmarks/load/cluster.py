"""A temporary PostgreSQL cluster on 127.0.0.1, with default settings and so with durable commits."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import psycopg

from benchmarks.load.processes import DATABASE_CORE, free_port, scratch
from benchmarks.load.wire import HOST, Failed


@dataclass(frozen=True)
class Cluster:
    process: psutil.Process
    port: int

    def new_database(self, name: str) -> str:
        address = f"postgresql://watch@{HOST}:{self.port}"
        with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{address}/{name}"


def _programs() -> Path:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if initdb is None:
        raise Failed("PostgreSQL is not installed.")
    return Path(initdb).resolve().parent


@contextmanager
def cluster() -> Iterator[Cluster]:
    programs, port = _programs(), free_port()
    user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    with scratch() as folder:

        def run(program: str, *arguments: str) -> None:
            command = [str(programs / program), "-D", "data", *arguments]
            subprocess.run(command, check=True, cwd=folder, stdout=subprocess.DEVNULL, user=user, timeout=120)

        if user:
            shutil.chown(folder, user)
        run("initdb", "--auth=trust", "--username=watch", "--encoding=UTF8", "--no-sync")
        run("pg_ctl", "start", "--wait", "-l", "log", "-o", f"-p {port} -c listen_addresses={HOST} -k {folder}")
        try:
            process = psutil.Process(int((folder / "data/postmaster.pid").read_text().split()[0]))
            for each in (process, *process.children()):
                each.cpu_affinity([DATABASE_CORE])
            yield Cluster(process, port)
        finally:
            run("pg_ctl", "stop", "--wait", "-m", "immediate")
