"""Install a wheel or a git URL in an empty environment, and use it away from the checkout.

python .ci/try_install.py WHEEL_OR_URL
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, build_opener

USE_THE_DATA = """
from committees.benchmark import load_results
from committees.datasets import load
assert load("heart")[0].shape == (303, 13) and len(load_results().tables) == 16
"""
# Not `jupyter execute`, which reads a notebook in the locale's encoding.
RUN_A_LESSON = """
import nbclient, nbformat
nbclient.execute(nbformat.read("committees-lessons/00-tour.ipynb", as_version=4))
"""


def try_lab(scripts, folder):
    """The server starts on the copied lessons, and lets nobody in without its token."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    settings = {"ip": "127.0.0.1", "port": port, "allow_root": True, "open_browser": False}
    config = folder / "jupyter_server_config.json"
    config.write_text(json.dumps({"ServerApp": settings}), encoding="utf-8")
    env = os.environ | {"JUPYTER_CONFIG_DIR": str(folder), "JUPYTER_RUNTIME_DIR": str(folder)}
    server = subprocess.Popen([scripts / "committees", "lab"], cwd=folder, env=env)
    url, get = (
        f"http://127.0.0.1:{port}/api/contents/00-tour.ipynb",
        build_opener(ProxyHandler({})).open,
    )
    try:
        for _ in range(120):
            try:
                get(url)
                sys.exit("JupyterLab let us in without a token.")
            except HTTPError as refusal:
                assert refusal.code == 403
                break
            except URLError:
                time.sleep(0.5)
        (info,) = folder.glob("jpserver-*.json")
        token = json.loads(info.read_text(encoding="utf-8"))["token"]
        assert json.load(get(f"{url}?token={token}"))["type"] == "notebook"
    finally:
        server.terminate()
        server.wait()


def main(source):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "env", with_pip=True)
        scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        env = os.environ | {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}

        def run(program, *args):
            subprocess.run([scripts / program, *args], cwd=folder, env=env, check=True)

        run("python", "-m", "pip", "install", "-q", "--no-compile", source)
        run("python", "-c", USE_THE_DATA)
        assert (folder / "env/etc/jupyter/jupyter_server_config.d/committees.json").exists()
        try_lab(scripts, folder)
        run("python", "-c", RUN_A_LESSON)
        run("committees", "benchmark", "wine", "--repeats", "1")
    print("The installed package works.")


if __name__ == "__main__":
    main(sys.argv[1])
