"""A real PgBouncer in transaction mode, between a server and PostgreSQL."""

import shutil
import socket
import subprocess

import psycopg
import pytest

from tests.hosting.load import Load, assert_nothing_lost
from tests.support.commands import succeeds
from tests.support.players import pair, refused
from tests.support.postgres import AS_ROOT
from tests.support.programs import free_port, missing
from tests.support.server import Server, until

pytestmark = pytest.mark.slow


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def pooler_port(postgres):
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin") or missing("PgBouncer")
    port, settings, users = free_port(), postgres.folder / "pgbouncer.ini", postgres.folder / "users"
    users.write_text('"watch" ""\n')
    settings.write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = trust\nauth_file = {users}\npool_mode = transaction\nserver_round_robin = 1\n"
    )
    with subprocess.Popen([program, "--quiet", settings], user="postgres" if AS_ROOT else None) as process:
        try:
            until(lambda: listening(port))
            yield port
        finally:
            process.kill()


def test_every_move_is_taken_and_the_limits_hold(postgres, pooler_port, tmp_path):
    direct = postgres.new_database()
    pooled = direct.replace(f":{postgres.port}/", f":{pooler_port}/")
    with Server(pooled, tmp_path, rate_limits="off") as server, server.client() as client:
        with Load(server) as load:
            load.wait_for(150)
        assert_nothing_lost(client, load.seen())
        ana, ben = pair(client)
        version = ana.lay()["version"]
        with psycopg.connect(direct) as holder:
            holder.execute("LOCK TABLE action IN EXCLUSIVE MODE")
            assert refused(ben.send("play", version, square="a1"), 503) == "database_unavailable"
        ben.act("play", version=version, square="a1")
        with psycopg.connect(pooled) as neighbour:
            assert neighbour.execute("SHOW lock_timeout").fetchone() == ("0",)
    assert "lock timeout" in server.log.read_text()
    assert "Traceback" not in server.log.read_text()
    assert "Faults found: 0" in succeeds(pooled, "check")
