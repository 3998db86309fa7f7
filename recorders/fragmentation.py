"""used_memory and RSS when full, after deleting every other key, and after MEMORY PURGE."""

import argparse
import time

from .common import Binary, Client, Lines, encode, key, positive, row

VALUE = b"x" * 100
KEYS_PER_DEL = 1000
# jemalloc gives unused pages back over 10 s.
DECAY_S = 15
# The server samples its RSS on a timer.
SAMPLE_S = 1
FIELDS = ("used_memory", "used_memory_rss", "mem_fragmentation_ratio")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--keys", type=positive, default=400_000, metavar="N", help="keys (default: %(default)s)")


def reading(client: Client, stage: str, wait_s: int) -> bytes:
    time.sleep(wait_s)
    info = client.info("memory")
    return row(stage, *(info[field] for field in FIELDS))


def record(binary: Binary, options: argparse.Namespace) -> Lines:
    binary.require(7, 0)
    names = [key(index) for index in range(options.keys)]
    with binary.client({"latency-tracking": "no"}) as client:
        yield row("stage", *FIELDS)
        client.load([encode("SET", name, VALUE) for name in names])
        yield reading(client, "full", DECAY_S)

        every_other = names[::2]
        for first in range(0, len(every_other), KEYS_PER_DEL):
            client.call("DEL", *every_other[first : first + KEYS_PER_DEL])
        yield reading(client, "halved", DECAY_S)

        client.call("MEMORY", "PURGE")
        yield reading(client, "purged", SAMPLE_S)
