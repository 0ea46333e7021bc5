"""Perft on a cluster of two local worker processes."""

import os
import signal
import subprocess
import sys

import pytest
from distributed import Client, LocalCluster

import schlagwerk
from schlagwerk.distributed import perft

DEPTH_8 = 84_998_978_956

DOOMED_CLIENT = """
import os, signal, sys, distributed, schlagwerk.distributed
die = lambda left: left < 300 and os.kill(os.getpid(), signal.SIGKILL)
client = distributed.Client(sys.argv[1])
schlagwerk.distributed.perft(client, schlagwerk.Board(), 8, checkpoint=sys.argv[2], progress=die)
"""


@pytest.fixture
def client():
    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, processes=True, scheduler_kwargs=scheduler, **local)
    with cluster, Client(cluster) as client:
        yield client


def test_a_worker_may_be_killed_midway(client):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_once(left):
        if left < 300 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    assert perft(client, schlagwerk.Board(), 8, progress=kill_once) == DEPTH_8
    assert not victims


def test_a_killed_client_resumes(client, tmp_path):
    path = tmp_path / "checkpoint"
    first = subprocess.run([sys.executable, "-c", DOOMED_CLIENT, client.scheduler.address, path], check=False)
    assert first.returncode == -signal.SIGKILL
    left = []
    assert perft(client, schlagwerk.STARTING_FEN, 8, checkpoint=path, progress=left.append) == DEPTH_8
    assert 0 < left[0] < 300
    with pytest.raises(ValueError, match="different position or depth"):
        perft(client, schlagwerk.STARTING_FEN, 7, checkpoint=path)
