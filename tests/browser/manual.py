"""Builds the manual and serves it on loopback, under a path as GitHub Pages does."""

import contextlib
import functools
import os
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.helpers import ROOT

PUBLISHED_AT = "http://localhost/manual/"


def build(folder, *options):
    """Build the manual into folder/manual."""
    command = [sys.executable, "-m", "mkdocs", "build", "--site-dir", folder / "manual"]
    env = os.environ | {"SITE_URL": PUBLISHED_AT}
    done = subprocess.run([*command, *options], cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def pages(folder):
    """Return the addresses of the manual's pages, from its root."""
    root = folder / "manual"
    return sorted(path.parent.relative_to(root).as_posix() for path in root.rglob("index.html"))


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def served(folder):
    """Yield the address of folder/manual, with a slash at the end."""
    handler = functools.partial(_Quiet, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/manual/"
        server.shutdown()
