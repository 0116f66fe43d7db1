import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

import pytest

from sitemodel.store import open_store
from tests.monitoring.papers import open_paper
from tests.monitoring.portals import PASSWORD
from tests.monitoring.servers import free_port, listening, program, running


@pytest.fixture(scope="session")
def postgres_server():
    pytest.importorskip("psycopg")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    programs = Path(program("initdb", *debian)).resolve().parent
    # PostgreSQL refuses to run as root, and pytest's own folders are closed to other users.
    owner = {"user": "nobody"} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory(prefix="sitemodel-postgres-") as name:
        folder, port = Path(name), free_port()
        (folder / "password").write_text(PASSWORD)
        if owner:
            for path in folder, folder / "password":
                shutil.chown(path, **owner)
        create = "-D data -U monitor -A scram-sha-256 --pwfile password -E UTF8 --locale C -N"
        subprocess.run(
            [programs / "initdb", *create.split()],
            check=True,
            capture_output=True,
            cwd=folder,
            **owner,
        )
        serve = [programs / "postgres", *f"-D data -F -h 127.0.0.1 -p {port} -k".split(), ""]
        ask = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]

        def ready():
            return subprocess.run(ask).returncode == 0

        with running(serve, ready, folder / "log", cwd=folder, **owner) as server:
            yield f"postgresql://monitor:{PASSWORD}@127.0.0.1:{port}/"
            server.send_signal(signal.SIGINT)
            server.wait()


@pytest.fixture
def postgres(postgres_server):
    """The URL of a new, empty database."""
    import psycopg

    name = f"store_{uuid.uuid4().hex}"
    with psycopg.connect(postgres_server + "postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return postgres_server + name


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "store.db")
    return request.getfixturevalue("postgres")


@pytest.fixture
def store(location):
    with open_store(location) as opened:
        yield opened


@pytest.fixture
def file_store(tmp_path):
    with open_store(tmp_path / "store.db") as opened:
        yield opened


@pytest.fixture
def oxigraph(tmp_path):
    """The address of an empty Oxigraph server."""
    port = free_port()
    command = [program("oxigraph"), "serve", "--bind", f"127.0.0.1:{port}"]
    with running(command, lambda: listening(port), tmp_path / "oxigraph.log"):
        yield f"http://127.0.0.1:{port}"


@pytest.fixture
def paper():
    with open_paper() as opened:
        yield opened
