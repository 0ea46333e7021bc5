"""Perft on local clusters."""

import asyncio
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from distributed import Client, LocalCluster

import schlagwerk
import schlagwerk._worker
from schlagwerk.distributed import perft

DEPTH_8 = 84_998_978_956

DOOMED_CLIENT = """
import os, signal, sys, distributed, schlagwerk.distributed
die = lambda left: left < 300 and os.kill(os.getpid(), signal.SIGKILL)
client = distributed.Client(sys.argv[1])
schlagwerk.distributed.perft(client, schlagwerk.Board(), 8, checkpoint=sys.argv[2], progress=die)
"""


def local_cluster(**options):
    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(scheduler_kwargs=scheduler, **local, **options)


@pytest.fixture(scope="module")
def client():
    with local_cluster(n_workers=2, threads_per_worker=1, processes=True) as cluster, Client(cluster) as client:
        yield client


def holds_memory(client):
    return any(client.run(lambda: bool(schlagwerk._worker._by_size)).values())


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
    deadline = time.monotonic() + 60
    while holds_memory(client):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    left = []
    assert perft(client, schlagwerk.STARTING_FEN, 8, checkpoint=path, progress=left.append) == DEPTH_8
    assert 0 < left[0] < 300
    with pytest.raises(ValueError, match="different position or depth"):
        perft(client, schlagwerk.STARTING_FEN, 7, checkpoint=path)


def test_the_default_memory_fits_the_worker_and_is_given_back():
    limit = 300 << 20
    with local_cluster(n_workers=1, threads_per_worker=2, memory_limit=limit) as cluster, Client(cluster) as client:
        worker = psutil.Process(*client.run(os.getpid).values())
        sizes = []
        assert 50 < client.submit(schlagwerk._worker._default_mib).result() < 180
        assert (
            perft(client, schlagwerk.Board(), 8, progress=lambda _: sizes.append(worker.memory_info().rss)) == DEPTH_8
        )
        assert max(sizes) < 0.7 * limit and not holds_memory(client)


def test_a_job_that_fails_frees_the_workers(client):
    def fail(_):
        raise KeyError

    with pytest.raises(KeyError):
        perft(client, schlagwerk.STARTING_FEN, 8, progress=fail)
    assert perft(client, schlagwerk.STARTING_FEN, 5, hash_mib=0) == 4_865_609
    assert not holds_memory(client)


def test_an_asynchronous_client_runs_jobs_side_by_side():
    async def count():
        options = {"n_workers": 1, "processes": False, "protocol": "tcp://", "asynchronous": True}
        async with (
            local_cluster(**options) as cluster,
            Client(cluster, asynchronous=True, set_as_default=False) as client,
        ):
            return await asyncio.gather(*(perft(client, schlagwerk.Board(), depth) for depth in (0, 1, 5, 6)))

    assert asyncio.run(count()) == [1, 20, 4_865_609, 119_060_324]
