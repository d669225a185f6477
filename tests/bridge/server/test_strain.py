"""Clients that misbehave, on real sockets. The benchmark measures what they cost others."""

import os
import resource
import signal
import socket
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from fudgenotation.bridge import limits
from tests.bridge.server.test_http import fetch
from tests.bridge.server.test_sockets import close_code
from tests.running import PATIENCE

HALF_A_POST = b"POST /tables/x/messages HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{"


def connect(bridge, first=b""):
    connection = socket.create_connection(("127.0.0.1", bridge.port), PATIENCE)
    connection.sendall(first)
    return connection


def is_closed(connection):
    with suppress(ConnectionResetError):
        return connection.recv(1) == b""
    return True


def test_a_stranger_gets_ten_messages(bridge):
    stranger = bridge.open()
    with suppress(ConnectionClosed):
        for _ in range(1000):
            stranger.websocket.send("x")
    answers = []
    with suppress(ConnectionClosed):
        while True:
            answers.append(stranger.receive())
    assert len(answers) <= limits.STRANGER_MESSAGES


def test_silent_and_half_sent_requests_time_out_and_a_seated_socket_does_not(bridge):
    gm, no_hello = bridge.gm(), bridge.open()
    with connect(bridge) as silent, connect(bridge, HALF_A_POST) as half:
        assert (is_closed(silent), is_closed(half), close_code(no_hello)) == (True, True, 4408)
    assert gm.roll("Good")["gm"]


def test_idle_strangers_make_room_under_a_small_file_limit(bridge):
    bridge.kill()
    bridge.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128)))
    gm = bridge.gm()
    with ExitStack() as stack:
        for number in range(300):
            stack.enter_context(connect(bridge, HALF_A_POST * (number % 2)))
        assert bridge.player("Eddie").roll("Good")["by"] == "Eddie"
        assert fetch(bridge, "GET", "/health").status == 200
    assert len(gm.rolls_heard()) == 1


def test_a_seats_oldest_connection_gives_way_to_one_too_many(start_bridge):
    bridge = start_bridge()
    oldest, *others = (bridge.gm() for _ in range(limits.CONNECTIONS_A_SEAT + 1))
    assert close_code(oldest) is None
    assert {other.ask("history")["type"] for other in others} == {"history"}


def test_requests_that_are_put_off_are_all_answered_in_order(start_bridge):
    gm = start_bridge().gm()
    for number in range(600):
        gm.send(type="roll", id=number % 60, text="300d100")
    answers = [gm.receive() for _ in range(600)]
    assert answers == answers[:60] * 10
    assert {answer["type"] for answer in answers} == {"result"}


def test_a_request_sent_just_before_a_goodbye_is_carried_out(bridge):
    gm, eddie = bridge.gm(), bridge.player("Eddie")
    for text in "123":
        eddie.send(type="roll", text=text)
    eddie.websocket.close()
    assert [gm.receive()["roll"]["result"]["text"] for _ in range(3)] == ["1", "2", "3"]


def test_another_programs_write_lock_holds_up_only_what_must_be_stored(bridge):
    gm = bridge.gm()
    with closing(sqlite3.connect(bridge.data / "fudgenotation.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        gm.send(type="roll", id="waits", text="Good")
        assert fetch(bridge, "GET", "/health").status == 200
        assert fetch(bridge, "GET", "history.jsonl", token=bridge.gm_token).text == ""
        other.rollback()
    assert gm.receive()["roll"]["result"]["word"] == "Good"


def test_an_odds_worker_that_died_while_idle_is_replaced(bridge):
    gm = bridge.gm()
    assert gm.ask("odds", text="100d20")["type"] == "odds"
    pid = bridge.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    (worker,) = (c for c in children if b"spawn_main" in Path(f"/proc/{c}/cmdline").read_bytes())
    os.kill(int(worker), signal.SIGKILL)
    time.sleep(0.1)
    assert gm.ask("odds", text="100d20")["type"] == "odds"
