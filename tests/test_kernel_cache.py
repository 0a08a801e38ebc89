import os
import subprocess
import sys

import pytest
from support import ROOT

from lexrubric import machine_code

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
MORE = """
import logging
import numpy as np
from lexrubric.jit import kernel

@kernel
def corner(table):
    if not table.size:
        raise ValueError("empty")
    return np.exp(table[1] * 0.0).sum() + table[1, 0]

logging.basicConfig(level="INFO")
table = np.arange(12.0).reshape(3, 4)
assert [corner(table), corner(table.T), corner(table[::2, ::2])] == [8, 4, 10]
try:
    corner(table[:0])
except ValueError as error:
    assert str(error) == "empty"
else:
    raise AssertionError
"""
EACH_TASK = """
import sys, lexrubric
judgment = lexrubric.read("examples/judgment.txt")
lexrubric.suggest(judgment), lexrubric.headnote(judgment)
lexrubric.index("examples/prior-cases.jsonl", sys.argv[1])
lexrubric.similar(judgment, sys.argv[1])
print("numba" in sys.modules)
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
    (file,) = tmp_path.rglob("*.kernel")
    for length in 0, 500:
        file.write_bytes(file.read_bytes()[:length])
        assert [run(), run()] == [(30, True), (30, False)]


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_full_disk_costs_only_the_cache(tmp_path, run):
    assert run("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))") == (30, True)
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    "change",
    [
        "from numba.core.codegen import CPUCodeLibrary; del CPUCodeLibrary.serialize_using_object_code",
        "import lexrubric.machine_code as code; code._c_module = None",
    ],
)
def test_kernels_still_run_if_numba_moves_its_internals(run, change):
    assert [run(change), run(change)] == [(30, True), (30, True)]


def test_code_that_lacks_a_symbol_is_not_linked():
    with pytest.raises(LookupError, match="no_such_symbol"):
        machine_code.link(machine_code.MachineCode(b"", "entry", "environment", {"no_such_symbol": None}))


def test_stored_code_tells_layouts_apart_allocates_and_raises(tmp_path, run):
    (tmp_path / "more.py").write_text(MORE)
    assert [run("import more"), run("import more")] == [(30, True), (30, False)]


def test_a_later_run_of_each_task_needs_no_numba(tmp_path):
    command = [sys.executable, "-c", EACH_TASK, tmp_path]
    printed = [subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout for _ in range(2)]
    assert printed[1] == "False\n"
