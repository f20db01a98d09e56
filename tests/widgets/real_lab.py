"""A real JupyterLab on loopback, in headless Chromium. The animation in docs/ uses it too."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE = 120  # seconds
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
IS_IDLE = f"{KERNEL}?.status === 'idle'"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def server(folder):
    """Yield the address and token of a server that reads and writes only in `folder`."""
    token = secrets.token_hex()
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = os.environ | {name: str(folder / f".{name}") for name in places}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--LabApp.news_url=None"]
    options += ["--LabApp.extension_manager=readonly", "--LabApp.expose_app_in_browser=True"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with socket.create_server(("127.0.0.1", 0)) as free:  # two servers would both choose 8888
        options.append(f"--port={free.getsockname()[1]}")
    settings = folder / ".JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_bytes(b'{"fetchNews": "false"}')
    log = folder / ".log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            cwd=folder,
            env=env | {"JUPYTER_TOKEN": token},
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while b"is running at" not in log.read_bytes():
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(log.read_text(encoding="utf-8", errors="replace"))
            time.sleep(0.1)
        (info,) = (folder / ".JUPYTER_RUNTIME_DIR").glob("jpserver-*.json")
        yield json.loads(info.read_bytes())["url"], token
    finally:
        process.terminate()
        process.wait()


@contextmanager
def notebook(folder, code, height=768, width=1366, scale=1, shows=".committees-picture .map"):
    """Yield the page of a notebook whose one cell, `code`, has been run until it `shows` this."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(code)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "try.ipynb")
    with server(folder) as (url, token), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        window = {"width": width, "height": height}
        page = browser.new_page(viewport=window, device_scale_factor=scale)
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(f"{url}lab/tree/try.ipynb?token={token}")
        page.wait_for_function(IS_IDLE)
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        page.locator(".jp-Cell .cm-content").click()
        page.keyboard.press("Control+Enter")
        page.locator(shows).first.wait_for()
        yield page
        browser.close()


def pixel_of(page, number, across, up):
    """Where in the window a place in this map's frame is. Both parts run from 0 to 1."""
    box = page.locator(".committees-picture .map").nth(number).bounding_box()
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def choose(page, menu, label):
    """Choose from one of the explorer's menus, and wait for the new picture."""
    old = page.locator(".committees-picture .maps").element_handle()
    page.get_by_label(menu, exact=True).select_option(label=label)
    page.wait_for_function("old => !old.isConnected", arg=old)
    page.locator(".committees-busy").wait_for(state="detached")


def scroll_to_explorer(page):
    page.locator(".committees-explorer").evaluate("box => box.scrollIntoView()")
