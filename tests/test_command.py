"""`minimax-viz lab`'s terminal, and the options that `show` passes on."""

import asyncio
import json
import os
import re
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from minimax_viz.cli import main

from .webdriver import eventually


def is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(url.rpartition(":")[2]))) == 0


async def type_in_a_terminal(url, token):
    at_the_top = json.dumps({"cwd": ""})  # as File → New → Terminal asks
    post = {"method": "POST", "body": at_the_top}
    made = await AsyncHTTPClient().fetch(f"{url}/api/terminals{token}", **post)
    place = f"{url.replace('http', 'ws')}/terminals/websocket/{json.loads(made.body)['name']}"
    terminal, said = await websocket_connect(place + token), ""
    line = "minimax-viz --version; ls 08*; echo $((6 * 7))!\n"
    await terminal.write_message(json.dumps(["stdin", line]))
    while "42!" not in said:
        said += await terminal.read_message()
    terminal.close()
    return said


@pytest.mark.slow
def test_the_terminal_of_its_lab_has_the_command_and_the_lessons(tmp_path):
    command = [sys.executable, "-m", "minimax_viz", "lab", tmp_path, "--no-browser"]
    home = {"HOME": str(tmp_path), "PATH": os.defpath, "SHELL": "/bin/bash"}  # nothing is activated
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=home, **pipes) as server:
        try:
            found = (re.search(r"(http://127\S+?)/lab\S*(\?token=\w+)", n) for n in server.stderr)
            url, token = next(filter(None, found)).groups()
            threading.Thread(target=server.stderr.read, daemon=True).start()
            eventually(lambda: is_listening(url), "the server, which gives its address early")
            with ThreadPoolExecutor() as pool:  # Playwright's event loop may be running on this one
                typing = asyncio.wait_for(type_in_a_terminal(url, token), 60)
                said = pool.submit(asyncio.run, typing).result()
        finally:
            server.terminate()
    assert "minimax-viz, version" in said and "08-homework.ipynb" in said


def test_a_file_that_an_option_of_lab_names_is_still_found(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr("jupyterlab.labapp.main", lambda: None)
    Path("mine.py").touch()
    assert main(["lab", "my-class", "--config=mine.py"]) == 0 and Path("mine.py").exists()


def test_side_names_max_on_a_board(capsys):
    assert main(["show", "--board", "XO./XO./...", "--side", "O"]) == 0
    assert capsys.readouterr().out.endswith("The optimal value is -10.\n")  # X wins at cell 7
    assert main(["show", "1", "2", "--side", "O"]) == 2
    assert "--board" in capsys.readouterr().err


def test_a_bound_may_be_infinite(capsys):
    assert main(["show", "[7, [-1, 9]]", "--levels", "max,chance", "--bounds", "-inf,10"]) == 0
    assert "α = -∞ and β = 10" in capsys.readouterr().out


@pytest.mark.parametrize(("windows", "unset"), [("first", 2), ("last", 1)])
def test_windows_reach_the_answer(windows, unset, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    show = ["show", "3 5 2 9", "-a", "alphabeta", "--show", "answer", "-o", "a.svg"]
    assert main([*show, "--windows", windows]) == 0
    # The root and its first child are entered with α = -∞. Only the child, a MIN, ends so.
    assert Path("a.svg").read_text(encoding="utf-8").count("α=-∞") == unset
