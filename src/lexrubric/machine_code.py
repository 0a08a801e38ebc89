"""Taking a kernel's machine code out of Numba, and linking it in another process.

Importing Numba takes longer than indexing an act, and its code needs only LLVM's linker and two small C modules.
"""

import builtins
import ctypes
import os
import sys
from collections.abc import Callable
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

_C_FUNCTION = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)


class MachineCode(NamedTuple):
    object_file: bytes
    entry: str  # the function that takes Python's arguments
    environment: str  # a variable that the entry wants set
    needs: dict[str, str | None]  # each symbol's label in `_addresses`, or None for one of Python or the C library


def extract(dispatcher: Any) -> MachineCode:
    """From what `numba.njit` gave, once that has compiled one signature."""
    import llvmlite.binding as llvm
    from numba.core.intrinsics import INTR_MATH

    (compiled,) = dispatcher.overloads.values()
    if compiled.library.has_dynamic_globals or compiled.environment.consts:
        raise ValueError("This code refers to Python objects, which no other process has.")
    _, _, (object_file, _) = compiled.library.serialize_using_object_code()
    module = compiled.library._final_module
    declared = [one.name for one in (*module.functions, *module.global_variables) if one.is_declaration]
    labels = {address: label for label, address in _addresses().items()}
    names = [name for name in (*declared, *INTR_MATH) if not name.startswith("llvm.")]
    needs = {name: labels.get(llvm.address_of_symbol(name)) for name in names}
    return MachineCode(object_file, compiled.fndesc.llvm_cpython_wrapper_name, compiled.fndesc.env_name, needs)


def link(code: MachineCode) -> Callable[..., Any]:
    llvm = _llvm()
    target = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target)  # one each, so that no names can clash
    for name, label in code.needs.items():
        if label:
            llvm.add_symbol(name, _addresses()[label])
        elif not llvm.address_of_symbol(name):
            raise LookupError(name)  # LLVM would end the process
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
    engine.finalize_object()
    entry, environment = engine.get_function_address(code.entry), engine.get_global_value_address(code.environment)
    if not (entry and environment):
        raise LookupError(code.entry)
    ctypes.c_void_p.from_address(environment).value = id(None)  # it is read only for Python objects, and has none
    engine.detach()  # the code stays until the process ends, since a thread may still be in it then
    function = _C_FUNCTION(entry)
    return lambda *arguments: function(None, arguments, None)


@cache
def machine() -> str:
    """All that machine code depends on, besides its source."""
    llvm = _llvm()
    processor = llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    versions = sys.version, np.__version__, llvm.llvm_version_info, (_numba_folder() / "_version.py").read_bytes()
    settings = sorted(one for one in os.environ.items() if one[0].startswith("NUMBA_") and "CACHE" not in one[0])
    return repr((processor, versions, settings))


@cache
def _llvm() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm


@cache
def _addresses() -> dict[str, int]:
    """Of what compiled code uses: Numba's helpers and allocator, and objects such as None and ValueError."""
    helpers, runtime = _c_module("numba._helperlib"), _c_module("numba.core.runtime._nrt_python")
    runtime.memsys_use_cpython_allocator()
    found = {f"builtins.{name}": id(value) for name, value in vars(builtins).items() if name[0].isupper()}
    return found | {f"{one.__name__}.{name}": at for one in (helpers, runtime) for name, at in one.c_helpers.items()}


def _c_module(name: str) -> Any:
    """One of Numba's, without importing the packages round it."""
    if name in sys.modules:
        return sys.modules[name]
    spec: Any = PathFinder.find_spec(name, [str(_numba_folder().joinpath(*name.split(".")[1:-1]))])
    module = module_from_spec(spec)
    sys.modules.pop(name, None)  # or a later import of Numba would not give it to its package
    return module


def _numba_folder() -> Path:
    spec: Any = find_spec("numba")
    return Path(spec.origin).parent
