"""Hit ratio of 200,000 paced cache-aside requests, with room for 10,000 keys.

Each batch is 50 pipelined GETs, then one SET for each distinct key that missed.
"""

import argparse
import sys
import time
from bisect import bisect_right
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, cycle, islice, product
from statistics import median

from .common import (
    Binary,
    Client,
    Config,
    Lines,
    add_list,
    add_repeats,
    encode,
    key,
    positive,
    row,
    sleep_until,
    splitmix64,
    uniforms,
)

REQUESTS = 200_000
BATCH = 50
ROOM = 10_000
VALUE = b"x" * 100
ZIPF_EXPONENT = 0.99
FRESH_IDS = 1_000_000
# Half a tick of the LRU clock. A batch later than this may be stamped with another second than in the tests.
LATE_S = 0.5
# Seconds into a run at which the wall clock's minute turns, and LFU counters decay. Repeats take them in turn.
MINUTE_TURNS = (12, 30, 55)


@dataclass(frozen=True)
class Policy:
    config: Config
    ttl_s: range | None = None
    decays: bool = False


POLICIES = {
    "lru-3": Policy({"maxmemory-policy": "allkeys-lru", "maxmemory-samples": 3}),
    "lru-5": Policy({"maxmemory-policy": "allkeys-lru", "maxmemory-samples": 5}),
    "lru-10": Policy({"maxmemory-policy": "allkeys-lru", "maxmemory-samples": 10}),
    "lfu-nodecay": Policy({"maxmemory-policy": "allkeys-lfu", "lfu-decay-time": 0}),
    "lfu-default": Policy({"maxmemory-policy": "allkeys-lfu"}, decays=True),
    "random": Policy({"maxmemory-policy": "allkeys-random"}),
    "ttl-fixed": Policy({"maxmemory-policy": "volatile-ttl"}, ttl_s=range(3600, 3601)),
    "ttl-spread": Policy({"maxmemory-policy": "volatile-ttl"}, ttl_s=range(3600, 7200)),
    "lrm": Policy({"maxmemory-policy": "allkeys-lrm"}),
}
ACTIVE_REHASH_S = 0.5
# Only Redis 8.6 and later have LRM, so it is run on request.
USUAL_POLICIES = [name for name in POLICIES if name != "lrm"]


def zipf(keys: int = 100_000) -> list[int]:
    cdf = list(accumulate((rank + 1) ** -ZIPF_EXPONENT for rank in range(keys)))
    return [bisect_right(cdf, uniform * cdf[-1]) for uniform in islice(uniforms(), REQUESTS)]


def zipf_with_a_scan() -> list[int]:
    ids = zipf(20_000)
    ids[90_000:110_000] = range(FRESH_IDS, FRESH_IDS + 20_000)
    return ids


def shifting_hot_set() -> list[int]:
    ids = zipf(20_000)
    ids[100_000:] = [FRESH_IDS + index for index in ids[100_000:]]
    return ids


WORKLOADS: dict[str, Callable[[], list[int]]] = {"zipf": zipf, "scan": zipf_with_a_scan, "shift": shifting_hot_set}


@cache
def get_command(index: int) -> bytes:
    return encode("GET", key(index))


@cache
def set_command(index: int, ttl_s: range | None) -> bytes:
    if ttl_s is None:
        return encode("SET", key(index), VALUE)
    return encode("SET", key(index), VALUE, "EX", ttl_s[next(splitmix64(index)) % len(ttl_s)])


@dataclass
class Cache:
    """One server, running one trace under one policy. A batch has three steps, so that servers can work at once."""

    client: Client
    policy: Policy
    trace: list[int]
    hits: int = 0
    pending_sets: int = 0

    def limit_memory(self) -> None:
        """Set maxmemory to what ROOM keys really take, and empty the server."""
        client = self.client
        # Since 7.0 the first use of a command allocates its latency histogram.
        client.used_memory()
        client.pipeline([get_command(0), encode("FLUSHALL", "SYNC"), encode("CONFIG", "SET", "maxmemory", 0)])
        client.load([set_command(index, self.policy.ttl_s) for index in range(ROOM)], BATCH)
        for first in range(0, ROOM, BATCH):  # Lookups finish the rehash.
            client.pipeline(map(get_command, range(first, first + BATCH)))
        if self.policy.ttl_s:  # In Redis 8 they leave the expires table to the cron.
            time.sleep(ACTIVE_REHASH_S)
        limit = client.used_memory()
        client.call("FLUSHALL", "SYNC")
        client.call("CONFIG", "SET", "maxmemory", limit)

    def send_gets(self, batch: slice) -> None:
        self.client.send(b"".join(map(get_command, self.trace[batch])))

    def fill_misses(self, batch: slice) -> None:
        missed = [index for index in self.trace[batch] if self.client.read() is None]
        self.hits += BATCH - len(missed)
        sets = [set_command(index, self.policy.ttl_s) for index in dict.fromkeys(missed)]
        self.client.send(b"".join(sets))
        self.pending_sets = len(sets)

    def await_sets(self) -> None:
        self.client.read_ok(self.pending_sets)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rate", type=positive, default=5000, metavar="N", help="GETs a second (default: %(default)s)")
    add_list(parser, "--workloads", WORKLOADS, "traces", choices=WORKLOADS, metavar="NAME")
    add_list(parser, "--policies", USUAL_POLICIES, "eviction settings", choices=POLICIES, metavar="NAME")
    add_repeats(parser, 3)


def play(caches: list[Cache], rate: int, minute_turn: int) -> None:
    start = int(time.time()) + 1
    if any(each.policy.decays for each in caches):
        start += -(start + minute_turn) % 60
    worst_lag = 0.0
    for first in range(0, REQUESTS, BATCH):
        due = start + first / rate
        sleep_until(due)
        worst_lag = max(worst_lag, time.time() - due)
        batch = slice(first, first + BATCH)
        for each in caches:
            each.send_gets(batch)
        for each in caches:
            each.fill_misses(batch)
        for each in caches:
            each.await_sets()
    if worst_lag > LATE_S:
        print(f"Warning: fell {worst_lag:.1f} s behind. Run fewer policies or workloads at once.", file=sys.stderr)


def hit_percents(binary: Binary, options: argparse.Namespace, minute_turn: int) -> dict[tuple[str, str], float]:
    """One run of each policy on each workload, side by side."""
    traces = {workload: WORKLOADS[workload]() for workload in options.workloads}
    caches: dict[tuple[str, str], Cache] = {}
    with ExitStack() as stack:
        for name, workload in product(options.policies, traces):
            policy = POLICIES[name]
            caches[name, workload] = Cache(stack.enter_context(binary.client(policy.config)), policy, traces[workload])
        for each in caches.values():
            each.limit_memory()
        play(list(caches.values()), options.rate, minute_turn)
    return {cell: 100 * each.hits / REQUESTS for cell, each in caches.items()}


def record(binary: Binary, options: argparse.Namespace) -> Lines:
    binary.require(6, 2)
    turns = list(islice(cycle(MINUTE_TURNS), options.repeats))
    runs = [(turn, hit_percents(binary, options, turn)) for turn in turns]
    yield row("rate", "policy", "minute turns at s", *options.workloads)
    for name in options.policies:
        # A policy that decays scores differently for each turn of the minute, so each has its own row.
        row_turns: list[int | None] = [*sorted(set(turns))] if POLICIES[name].decays else [None]
        for row_turn in row_turns:
            chosen = [percents for turn, percents in runs if row_turn in (None, turn)]
            medians = [median(percents[name, workload] for percents in chosen) for workload in options.workloads]
            yield row(options.rate, name, row_turn, *(f"{percent:.2f}" for percent in medians))
