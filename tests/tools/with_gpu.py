"""Runs a command if there is a GPU. Otherwise exits as skipped, or as failed under RAMJET_REQUIRE_GPU=1."""

import ctypes
import os
import subprocess
import sys

SKIPPED = 77


def has_gpu() -> bool:
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False
    count = ctypes.c_int()
    return driver.cuInit(0) == 0 and driver.cuDeviceGetCount(ctypes.byref(count)) == 0 and count.value > 0


if __name__ == "__main__":
    if not has_gpu():
        print("This test needs a GPU.")
        sys.exit(1 if os.environ.get("RAMJET_REQUIRE_GPU") == "1" else SKIPPED)
    status = subprocess.call(sys.argv[1:])
    sys.exit(f"The command ended with status {status}." if status else 0)
