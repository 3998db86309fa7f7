"""The share of evicted keys that came from the oldest half, in percent.

10,000 keys are written in order, the limit is set there, and 5,000 more are written. Exact LRU would give 100.
"""

import argparse
import time
from contextlib import ExitStack
from statistics import median

from .common import Binary, Client, Config, Lines, add_list, add_repeats, encode, key, positive, row, sleep_until

OLD = range(10_000)
OLDEST_HALF = range(5_000)
NEW = range(10_000, 15_000)
BATCH = 50
PAUSE_S = 1
VALUE = b"x" * 100
POLICIES: dict[str, Config] = {
    **{f"lru-{samples}": {"maxmemory-policy": "allkeys-lru", "maxmemory-samples": samples} for samples in (3, 5, 10)},
    "random": {"maxmemory-policy": "allkeys-random"},
}


def add_options(parser: argparse.ArgumentParser) -> None:
    add_list(parser, "--rates", (250, 1000, 5000, 20_000), "SETs a second", type=positive, metavar="N")
    add_repeats(parser, 5)


def paced_fill(clients: list[Client], ids: range, start: float, rate: int) -> None:
    for first in range(0, len(ids), BATCH):
        sets = b"".join(encode("SET", key(index), VALUE) for index in ids[first : first + BATCH])
        sleep_until(start + first / rate)
        for client in clients:
            client.send(sets)
        for client in clients:
            client.read_ok(BATCH)


def fill_and_overflow(clients: list[Client], rate: int) -> float:
    """Return the seconds that the first fill took."""
    for client in clients:  # Since 7.0 the first use of a command allocates its latency histogram.
        client.used_memory()
        client.call("CONFIG", "SET", "maxmemory", 0)
    start = int(time.time()) + 1
    paced_fill(clients, OLD, start, rate)
    fill_s = time.time() - start

    resume = start + len(OLD) / rate + PAUSE_S
    sleep_until(resume)
    for client in clients:
        client.call("CONFIG", "SET", "maxmemory", client.used_memory())
    paced_fill(clients, NEW, resume, rate)
    for client in clients:  # Otherwise the buffers of the counting commands would evict more.
        client.call("CONFIG", "SET", "maxmemory", 0)
    return fill_s


def oldest_percent(client: Client) -> float:
    evicted = len(OLD) + len(NEW) - int(client.call("DBSIZE"))
    evicted_oldest = len(OLDEST_HALF) - int(client.call("EXISTS", *map(key, OLDEST_HALF)))
    return 100 * evicted_oldest / evicted


def record(binary: Binary, options: argparse.Namespace) -> Lines:
    yield row("rate", *POLICIES, "fill s")
    for rate in options.rates:
        with ExitStack() as stack:
            groups = [
                [stack.enter_context(binary.client(config)) for _ in range(options.repeats)]
                for config in POLICIES.values()
            ]
            fill_s = fill_and_overflow([client for group in groups for client in group], rate)
            medians = [median(map(oldest_percent, group)) for group in groups]
        yield row(rate, *(f"{percent:.1f}" for percent in medians), f"{fill_s:.2f}")
