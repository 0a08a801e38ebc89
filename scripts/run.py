"""Run lexrubric from this folder, installing it first if need be: `python scripts/run.py suggest examples/act.txt`."""

import os
import signal
import subprocess
import sys

from environment import prepare, program

if __name__ == "__main__":
    arguments = sys.argv[1:]
    command_name = arguments[0] if arguments else ""
    on_cluster = any(argument.split("=")[0] == "--cluster" for argument in arguments)
    prepare("cluster" if on_cluster else {"serve": "service", "experiment": "papers"}.get(command_name, ""))
    command = [str(program("python")), "-m", "lexrubric", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # On Windows, exec returns to the shell at once. Ctrl-C reaches both processes, and is lexrubric's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(subprocess.call(command))
