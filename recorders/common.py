"""What the recorders share: a RESP2 client, a throwaway server, seeded inputs, options and output."""

import argparse
import re
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

Argument = bytes | str | int
Config = Mapping[str, str | int]
Lines = Generator[bytes, None, None]

TIMEOUT_S = 60
SEED = 1
MASK64 = (1 << 64) - 1


class RecorderError(Exception):
    """A failure that the user is told about in one line."""


# The client


def encode(*arguments: Argument) -> bytes:
    parts = [part if isinstance(part, bytes) else str(part).encode() for part in arguments]
    return b"*%d\r\n" % len(parts) + b"".join(b"$%d\r\n%b\r\n" % (len(part), part) for part in parts)


class Client:
    def __init__(self, socket_path: Path) -> None:
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.settimeout(TIMEOUT_S)
        self._socket.connect(str(socket_path))
        self._reader = self._socket.makefile("rb")

    def close(self) -> None:
        self._reader.close()
        self._socket.close()

    def send(self, data: bytes) -> None:
        self._socket.sendall(data)

    def read(self) -> Any:
        """The next reply: bytes, an integer, None or a list, as the command has it."""
        line = self._reader.readline()
        body = line[1:-2]
        match line[:1]:
            case b"$":
                return None if body == b"-1" else self._reader.read(int(body) + 2)[:-2]
            case b"+":
                return body
            case b":":
                return int(body)
            case b"*":
                return [self.read() for _ in range(int(body))]
            case b"":
                raise RecorderError("the server closed the connection")
            case _:
                raise RecorderError(f"the server answered: {body.decode(errors='replace')}")

    def read_ok(self, count: int) -> None:
        """Take `count` replies of +OK in one read, which is fast enough to keep pace with many servers."""
        expected = b"+OK\r\n" * count
        if self._reader.read(len(expected)) != expected:
            raise RecorderError("the server refused a write")

    def call(self, *arguments: Argument) -> Any:
        self.send(encode(*arguments))
        return self.read()

    def pipeline(self, commands: Iterable[bytes]) -> list[Any]:
        batch = list(commands)
        self.send(b"".join(batch))
        return [self.read() for _ in batch]

    def load(self, commands: Sequence[bytes], batch_size: int = 2000) -> None:
        """Run encoded commands that each answer +OK."""
        for start in range(0, len(commands), batch_size):
            batch = commands[start : start + batch_size]
            self.send(b"".join(batch))
            self.read_ok(len(batch))

    def info(self, *sections: str) -> dict[str, str]:
        lines = self.call("INFO", *sections).decode().splitlines()
        return dict(line.split(":", 1) for line in lines if ":" in line)

    def used_memory(self) -> int:
        return int(self.info("memory")["used_memory"])

    def wait_for_rehash(self) -> None:
        give_up = time.monotonic() + TIMEOUT_S
        while b"rehashing target" in self.call("DEBUG", "HTSTATS", 0):
            if time.monotonic() > give_up:
                raise RecorderError("the server did not finish rehashing")
            time.sleep(0.02)


# The server


@dataclass(frozen=True)
class Server:
    socket_path: Path

    def connect(self) -> closing[Client]:
        return closing(Client(self.socket_path))

    def call(self, *arguments: Argument) -> Any:
        """Run one command on a connection of its own."""
        with self.connect() as client:
            return client.call(*arguments)

    def settled_memory(self) -> int:
        """`used_memory` as three new, lone connections in a row see it, so that client buffers are a constant."""
        readings: list[int] = []
        give_up = time.monotonic() + TIMEOUT_S
        while len(readings) < 3 or len(set(readings[-3:])) > 1:
            if time.monotonic() > give_up:
                raise RecorderError("used_memory did not settle")
            time.sleep(0.005)
            with self.connect() as client:
                info = client.info()
            if info["connected_clients"] == "1":
                readings.append(int(info["used_memory"]))
        return readings[-1]


@dataclass(frozen=True)
class Binary:
    """A `redis-server` or `valkey-server` program."""

    path: Path
    product: str
    version: tuple[int, ...]

    @classmethod
    def find(cls, name: str) -> Self:
        """`name` is a path, or a program on PATH."""
        found = shutil.which(name)
        if found is None:
            raise RecorderError(f"{name} is not an executable file")
        path = Path(found).absolute()
        try:
            banner = subprocess.run(
                [path, "--version"], stdin=subprocess.DEVNULL, check=False, capture_output=True, timeout=TIMEOUT_S
            ).stdout.decode(errors="replace")
        except subprocess.TimeoutExpired:
            banner = ""
        version = re.search(r"\bv=(\d+)\.(\d+)\.(\d+)", banner)
        if version is None:
            raise RecorderError(f"{name} is not a Redis or Valkey server: --version gave no server version")
        product = "redis" if banner.startswith("Redis") else "valkey"
        return cls(path, product, tuple(map(int, version.groups())))

    @property
    def label(self) -> str:
        return f"{self.product}-{'.'.join(map(str, self.version))}"

    def require(self, major: int, minor: int) -> None:
        if self.version < (major, minor):
            raise RecorderError(f"this recorder needs version {major}.{minor} or later, not {self.label}")

    @contextmanager
    def serve(self, config: Config) -> Iterator[Server]:
        """A server that listens only on a Unix socket in a temporary folder, and is stopped on leaving."""
        with tempfile.TemporaryDirectory(prefix="keyfall-") as folder:
            server = Server(Path(folder, "socket"))
            settings = {"port": 0, "unixsocket": str(server.socket_path), "save": "", **config}
            if self.version >= (7, 0):
                settings["enable-debug-command"] = "yes"
            command = [str(self.path)]
            for name, value in settings.items():
                command += [f"--{name}", str(value)]
            log = Path(folder, "log")
            with log.open("wb") as output:
                process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
            try:
                _wait_until_ready(process, log)
                yield server
            finally:
                process.kill()
                process.wait()

    @contextmanager
    def client(self, config: Config) -> Iterator[Client]:
        """A client with a server to itself."""
        with self.serve(config) as server, server.connect() as client:
            yield client


def _wait_until_ready(process: subprocess.Popen[bytes], log: Path) -> None:
    give_up = time.monotonic() + TIMEOUT_S
    while b"ready to accept" not in log.read_bytes().lower():
        if process.poll() is not None or time.monotonic() > give_up:
            last_line = log.read_text(errors="replace").strip().rpartition("\n")[2]
            raise RecorderError(f"the server did not start: {last_line or 'its log is empty'}")
        time.sleep(0.005)


# Inputs. The fidelity tests generate the same ones.


def splitmix64(seed: int) -> Iterator[int]:
    state = seed
    while True:
        state = (state + 0x9E3779B97F4A7C15) & MASK64
        z = state
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & MASK64
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & MASK64
        yield z ^ (z >> 31)


def uniforms() -> Iterator[float]:
    """Doubles in [0, 1) from the top 53 bits of splitmix64."""
    return ((bits >> 11) / (1 << 53) for bits in splitmix64(SEED))


def key(index: int) -> bytes:
    return b"key:%08d" % index


def sleep_until(unix_time: float) -> None:
    time.sleep(max(0.0, unix_time - time.time()))


# Options and output


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def add_repeats(parser: argparse.ArgumentParser, default: int) -> None:
    parser.add_argument(
        "--repeats", type=positive, default=default, metavar="N", help="runs for each figure (default: %(default)s)"
    )


def add_list(parser: argparse.ArgumentParser, flag: str, default: Iterable[object], meaning: str, **more: Any) -> None:
    """Add an option that takes one or more values."""
    values = list(default)
    shown = ", ".join(map(str, values))
    parser.add_argument(flag, nargs="+", default=values, help=f"{meaning} (default: {shown})", **more)


@dataclass(frozen=True)
class ExpirySetting:
    hz: int
    effort: int

    @classmethod
    def parse(cls, text: str) -> Self:
        hz, _, effort = text.partition(":")
        # The server would clamp a larger hz without a word, and the row would carry the wrong label.
        if not (hz.isdecimal() and effort.isdecimal() and 1 <= int(hz) <= 500 and 1 <= int(effort) <= 10):
            raise argparse.ArgumentTypeError(f"{text!r} is not HZ:EFFORT, with hz 1 to 500 and effort 1 to 10")
        return cls(int(hz), int(effort))

    def __str__(self) -> str:
        return f"{self.hz}:{self.effort}"

    def config(self) -> Config:
        return {"hz": self.hz, "active-expire-effort": self.effort}


def add_expiry_settings(parser: argparse.ArgumentParser) -> None:
    default = [ExpirySetting(hz, effort) for effort in (1, 10) for hz in (10, 100)]
    add_list(parser, "--settings", default, "hz and effort of expiry", type=ExpirySetting.parse, metavar="HZ:EFFORT")


def row(*cells: object) -> bytes:
    """A line of CSV without quoting, since the tests split at commas. None is an empty cell."""
    return ",".join("" if cell is None else str(cell) for cell in cells).encode() + b"\n"
