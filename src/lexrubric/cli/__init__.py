"""The `lexrubric` command: it parses, calls the API and prints."""

import gc
import os
import sys

from lexrubric.cli.main import main


def run() -> None:
    # Kernels use our own threads, and an idle BLAS pool only takes cores from them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing Numba makes a hundred thousand objects that never die; sweeping them is a fifth of a short run.
    gc.set_threshold(200_000, 50, 50)
    # A thread between two kernels needs the GIL for microseconds, and by default would wait 5 ms for it.
    sys.setswitchinterval(0.0001)
    try:
        main(prog_name="lexrubric")
    finally:
        gc.freeze()
        sys.stderr.flush()
