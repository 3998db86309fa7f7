"""What redis-cli --no-raw prints for a file of commands, one to a line."""

import argparse
import shutil
import subprocess
from pathlib import Path

from .common import TIMEOUT_S, Binary, Lines, RecorderError


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("commands", type=Path, metavar="COMMANDS", help="the file of commands")
    parser.add_argument("--cli", metavar="PATH", help="redis-cli or valkey-cli (default: the one beside the server)")
    parser.set_defaults(suffix="txt")


def read_commands(path: Path) -> bytes:
    """The file without its comments and @version, which are meant for the simulation."""
    commands = []
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        text = line.strip()
        if not text or text.startswith((b"#", b"@version")):
            continue
        if text.startswith(b"@"):
            raise RecorderError(f"{path}:{number}: a real server cannot follow an @ instruction")
        commands.append(text + b"\n")
    return b"".join(commands)


def record(binary: Binary, options: argparse.Namespace) -> Lines:
    commands = read_commands(options.commands)
    cli = options.cli or str(binary.path.with_name(f"{binary.product}-cli"))
    if shutil.which(cli) is None:
        raise RecorderError(f"{cli} is not an executable file; name the client with --cli")
    with binary.serve({}) as server:
        try:
            result = subprocess.run(
                [cli, "-s", server.socket_path, "--no-raw"],
                input=commands,
                check=False,
                capture_output=True,
                timeout=TIMEOUT_S,
            )
        except subprocess.TimeoutExpired:
            raise RecorderError(f"the commands did not finish in {TIMEOUT_S} s; does one of them block?") from None
    # The client exits with 0 even if it loses the server, and says so only on stderr.
    if result.returncode != 0 or result.stderr:
        first_line = result.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise RecorderError(f"{cli} failed: {first_line or f'exit status {result.returncode}'}")
    yield from result.stdout.splitlines(keepends=True)
