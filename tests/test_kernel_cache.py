import os
import subprocess
import sys

import pytest

CALLEE = "from lexrubric.jit import kernel\nimport rates\n\n@kernel\ndef tax(x):\n    return x * rates.RATE + {}\n"
CALLER = """
import logging
from lexrubric.jit import kernel
from callee import tax

@kernel
def total(x):
    return x + tax(x)

logging.basicConfig(level="INFO")
print(total(10))
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "rates.py").write_text("RATE = 2")
    (tmp_path / "callee.py").write_text(CALLEE.format(0))
    (tmp_path / "caller.py").write_text(CALLER)

    def run(before="pass"):
        settings = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", f"{before}; import caller"]
        done = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True, check=True)
        return int(done.stdout), "Compiling" in done.stderr

    return run


def test_a_change_to_a_kernel_or_constant_in_another_file_is_noticed(tmp_path, run):
    assert [run(), run()] == [(30, True), (30, False)]
    (tmp_path / "callee.py").write_text(CALLEE.format(1))
    assert run() == (31, True)
    (tmp_path / "rates.py").write_text("RATE = 3")
    assert run() == (41, True)


def test_an_empty_or_cut_file_is_compiled_again(tmp_path, run):
    run()
    for length, file in zip((0, 500), tmp_path.rglob("*.kernel"), strict=True):
        file.write_bytes(file.read_bytes()[:length])
    assert [run(), run()] == [(30, True), (30, False)]


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_full_disk_costs_only_the_cache(tmp_path, run):
    assert run("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))") == (30, True)
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    "change",
    [
        "import sys; sys.modules['lexrubric.kernel_cache'] = None",  # as when one of its imports is gone
        "from numba.core.compiler import CompileResult; del CompileResult._rebuild, CompileResult._reduce",
    ],
)
def test_kernels_still_run_if_numba_moves_its_internals(run, change):
    assert run(change)[0] == 30
