"""The benchmark's peer: libCacheSim on a file of one key to a line. Prints the seconds taken and the hit ratio."""

import sys
import time

import libcachesim


def main(path: str, keys: str, algorithm: str, resident_keys: str) -> None:
    start = time.perf_counter()
    options = libcachesim.ReaderInitParam(ignore_obj_size=True, obj_id_is_num=keys == "numbers")
    reader = libcachesim.TraceReader(path, libcachesim.TraceType.PLAIN_TXT_TRACE, options)
    miss_ratio, _ = getattr(libcachesim, algorithm)(int(resident_keys)).process_trace(reader)
    print(time.perf_counter() - start, 1 - miss_ratio)


if __name__ == "__main__":
    main(*sys.argv[1:])
