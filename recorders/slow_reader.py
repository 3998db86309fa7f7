"""Keys evicted from a full cache when a client asks for a value 400 times and reads nothing."""

import argparse
import time
from itertools import product

from .common import Binary, Lines, add_list, encode, key, positive, row

KEYS = 50_000
VALUE = b"x" * 100
UNREAD_GETS = 400
FREE_BYTES = 200_000
CLIENT_LIMITS = ("0", "1mb")
FIELDS = ("evicted_keys", "evicted_clients", "mem_clients_normal")


def add_options(parser: argparse.ArgumentParser) -> None:
    add_list(parser, "--value-bytes", (10_000, 100_000), "lengths of the unread value", type=positive, metavar="N")


def info_after_unread_gets(binary: Binary, value_bytes: int, client_limit: str) -> dict[str, str]:
    config = {"maxmemory-policy": "allkeys-lru", "maxmemory-clients": client_limit, "latency-tracking": "no"}
    with binary.serve(config) as server, server.connect() as client:
        client.load([encode("SET", key(index), VALUE) for index in range(KEYS)])
        time.sleep(1.1)  # A tick of the LRU clock makes the big value the last to be evicted.
        client.call("SET", "big", b"x" * value_bytes)
        client.call("CONFIG", "SET", "maxmemory", client.used_memory() + FREE_BYTES)
        with server.connect() as slow:
            slow.send(encode("GET", "big") * UNREAD_GETS)
            time.sleep(1.5)
            client.call("PING")  # Eviction starts only before a command.
            time.sleep(0.5)
            return client.info()


def record(binary: Binary, options: argparse.Namespace) -> Lines:
    binary.require(7, 0)
    yield row("value", "maxmemory_clients", *FIELDS)
    for value_bytes, client_limit in product(options.value_bytes, CLIENT_LIMITS):
        info = info_after_unread_gets(binary, value_bytes, client_limit)
        yield row(value_bytes, client_limit, *(info[field] for field in FIELDS))
