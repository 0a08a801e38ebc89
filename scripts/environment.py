"""Making `.venv` on first use, with nothing but Python itself. Written so that an old Python can say it is too old."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
_OLDEST = (3, 11)  # as `requires-python` in pyproject.toml


def program(name, environment=VENV):
    return environment / "Scripts" / f"{name}.exe" if os.name == "nt" else environment / "bin" / name


def prepare(extra=""):
    """Install the project, with `extra`, unless that was done since pyproject.toml changed or the folder moved."""
    if sys.version_info[:2] < _OLDEST:
        sys.exit("lexrubric needs Python {}.{} or later, and this is {}.{}.".format(*_OLDEST, *sys.version_info))
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'core'}"
    if stamp.is_file() and stamp.read_text("ascii") == wanted and program("python").exists():
        return
    print(f"Installing lexrubric in {VENV}. That is needed only once.", file=sys.stderr, flush=True)
    if not (program("python").exists() and program("pip").exists()):
        create(VENV)
    install(VENV, "--editable", f".[{extra}]" if extra else ".")
    stamp.write_text(wanted, "ascii")


def create(environment):
    try:
        venv.create(environment, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make {environment} ({error}). On Debian and Ubuntu, install the package python3-venv.")


def install(environment, *arguments):
    command = [program("python", environment), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Standard input and output belong to the command that is run next.
    if subprocess.call([*command, *arguments], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The installation failed, as pip says above. Mend that, and run the same command again.")
