"""Growth of used_memory, and MEMORY USAGE, over a grid of name and value sizes."""

import argparse
from dataclasses import dataclass
from itertools import product

from .common import Binary, Lines, Server, add_list, encode, row

KEY_BYTES = (8, 12, 20, 44, 45, 100, 1000)
VALUES = {
    "int 42": b"42",
    "int 123456789": b"123456789",
    **{str(length): b"x" * length for length in (1, 20, 44, 45, 100, 1000, 10_000)},
}
EVICTING_POLICIES = ("allkeys-lru", "allkeys-lfu", "allkeys-random")
# A high hz only shortens the wait for rehashing. The slow log would allocate at random.
CONFIG = {"hz": 100, "slowlog-log-slower-than": -1}


@dataclass(frozen=True)
class Cell:
    key_bytes: int
    value: str
    ttl: bool


WARM_UP = Cell(8, "1000", ttl=True)
SHARED_INTEGER = Cell(12, "int 42", ttl=False)


def add_options(parser: argparse.ArgumentParser) -> None:
    add_list(parser, "--key-bytes", KEY_BYTES, "lengths of the names", type=int, choices=KEY_BYTES, metavar="N")
    add_list(parser, "--values", VALUES, "an integer, or a length", choices=VALUES, metavar="VALUE")


def measure(server: Server, policy: str, cell: Cell) -> bytes:
    value = VALUES[cell.value]
    keys = 10_000 if max(cell.key_bytes, len(value)) >= 1000 else 100_000
    names = [f"k{index:0{cell.key_bytes - 1}}" for index in range(keys)]
    expiry = ("EX", 3600) if cell.ttl else ()

    server.call("FLUSHALL", "SYNC")
    before = server.settled_memory()
    with server.connect() as client:
        client.load([encode("SET", name, value, *expiry) for name in names], batch_size=500)
        client.wait_for_rehash()
    growth = server.settled_memory() - before

    usage = server.call("MEMORY", "USAGE", names[1])
    encoding = server.call("OBJECT", "ENCODING", names[1]).decode()
    return row(policy, cell.key_bytes, cell.value, int(cell.ttl), keys, growth, usage, encoding)


def record(binary: Binary, options: argparse.Namespace) -> Lines:
    binary.require(6, 2)
    cells = [Cell(*cell) for cell in product(options.key_bytes, options.values, (False, True))]
    with binary.serve(CONFIG) as server:
        # Since 7.0 the first use of a command allocates its latency histogram.
        measure(server, "noeviction", WARM_UP)
        yield row("policy", "key bytes", "value", "ttl", "keys", "growth of used_memory", "MEMORY USAGE", "encoding")
        for cell in cells:
            yield measure(server, "noeviction", cell)

        # Under a limit, a policy that keeps a clock or a counter in each value cannot share small integers.
        if SHARED_INTEGER in cells:
            server.call("CONFIG", "SET", "maxmemory", "4gb")
            for policy in EVICTING_POLICIES:
                server.call("CONFIG", "SET", "maxmemory-policy", policy)
                yield measure(server, policy, SHARED_INTEGER)
