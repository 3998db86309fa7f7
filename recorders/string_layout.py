"""Bytes of a string key and of its tables, around the sizes where Redis 8 and Valkey change the layout."""

import argparse
import re
from itertools import product

from .common import Binary, Client, Lines, Server, add_list, encode, row

KEYS = 1000
KEY_BYTES = (4, 8, 12, 20, 31, 32, 44, 100, 127, 128, 1000)
VALUES = {
    "int": b"42",
    **{str(length): b"x" * length for length in (0, 1, 10, 20, 29, 30, 31, 44, 45, 93, 94, 101, 102, 252, 253, 1000)},
}
# A high hz only shortens the wait for rehashing. The other two would allocate.
CONFIG: dict[str, str | int] = {"hz": 100, "latency-tracking": "no", "slowlog-log-slower-than": -1}
VALKEY_BUCKET_BYTES = 64
REDIS_BUCKET_BYTES = 8
REDIS_ENTRY_BYTES = 16


def add_options(parser: argparse.ArgumentParser) -> None:
    add_list(parser, "--key-bytes", KEY_BYTES, "lengths of the names", type=int, choices=KEY_BYTES, metavar="N")
    add_list(parser, "--values", VALUES, "an integer, or a length", choices=VALUES, metavar="VALUE")


def table_bytes(binary: Binary, client: Client) -> int | None:
    """The size of the tables of keys and of deadlines, if the layout is that of Valkey 9.1 or Redis 8.8."""
    stats = client.call("DEBUG", "HTSTATS", 0, "full").decode()

    def total(label: str) -> int:
        return sum(map(int, re.findall(rf"{label}: (\d+)", stats)))

    if "top-level buckets" in stats:
        return VALKEY_BUCKET_BYTES * (total("top-level buckets") + total("child buckets"))
    if binary.version >= (8, 8):
        # One key of each chain needs no entry.
        entries = total("number of elements") - total("different slots")
        return REDIS_BUCKET_BYTES * total("table size") + REDIS_ENTRY_BYTES * entries
    return None


def measure(binary: Binary, server: Server, key_bytes: int, value: str, ttl: bool) -> bytes:
    names = [f"k{index:0{key_bytes - 1}}" for index in range(KEYS)]
    expiry = ("EX", 3600) if ttl else ()
    with server.connect() as client:
        client.load([encode("SET", name, VALUES[value], *expiry) for name in names])
        client.wait_for_rehash()
        usage = client.call("MEMORY", "USAGE", names[0])
        encoding = client.call("OBJECT", "ENCODING", names[0]).decode()
        tables = table_bytes(binary, client)
    full = server.settled_memory()
    server.call("FLUSHALL", "SYNC")
    growth = full - server.settled_memory()
    return row(key_bytes, value, int(ttl), encoding, usage, KEYS, tables, growth)


def record(binary: Binary, options: argparse.Namespace) -> Lines:
    binary.require(7, 2)
    with binary.serve(CONFIG) as server:
        yield row("name", "value", "ttl", "encoding", "memory_usage", "keys", "tables", "growth")
        for key_bytes, value, ttl in product(options.key_bytes, options.values, (False, True)):
            yield measure(binary, server, key_bytes, value, ttl)
