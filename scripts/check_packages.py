"""Install the wheel, the sdist and the last commit, each in a clean environment, and run the main job with each.

The wheel's run stands for a locked-down computer: an ASCII locale, and an installation that its user cannot write to.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from environment import ROOT, create, install, program

_ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
_NOBODY = 65534
_TITLE = "Règlement – "  # put before the act's own


def try_package(name: str, requirement: str, folder: Path) -> None:
    environment, home = folder / "environment", folder / "home"
    create(environment)
    install(environment, "--no-compile", requirement)
    home.mkdir()
    (home / "act.txt").write_text(_TITLE + (ROOT / "examples" / "act.txt").read_text("utf-8"), "utf-8")
    settings = {key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "NUMBA", "XDG"))}
    settings |= {"HOME": str(home), "LEXRUBRIC_DATA": str(home)}
    command, user = [program("lexrubric", environment)], {}
    if locked_down := name == "wheel" and os.name == "posix":
        settings |= _ASCII
        subprocess.run(["chmod", "-R", "a+rX,a-w", environment], check=True)
        if os.geteuid() == 0:  # root may write anywhere
            user = {"user": _NOBODY, "group": _NOBODY, "extra_groups": []}
            os.chown(home, _NOBODY, _NOBODY)
            os.chown(home / "act.txt", _NOBODY, _NOBODY)
            command = [_python_for(user), "-S", *command]
            settings["PYTHONPATH"] = str(next(environment.glob("lib/*/site-packages")))
    output = subprocess.check_output([*command, "suggest", "act.txt"], cwd=home, env=settings, **user)
    result = json.loads(output)
    labels = [concept["label"] for concept in result["concepts"]]
    if "honey" not in labels or not result["title"].startswith(_TITLE):
        sys.exit(f"The {name} gave a wrong result: {result}")
    if locked_down and not any(home.rglob("*.kernel")):
        sys.exit("A read-only installation kept no compiled code, so every run would compile again.")
    print(f"{name}: {', '.join(labels)}", flush=True)


def _python_for(user: dict) -> str:
    """This Python may lie in root's home folder, which other users cannot enter. The system's then stands in."""
    for python in sys.executable, shutil.which("python{}.{}".format(*sys.version_info), path=os.defpath):
        try:
            if python and not subprocess.call([python, "-S", "-c", "import json"], cwd="/", **user):
                return python
        except PermissionError:
            continue
    sys.exit("No Python of this version is open to users other than root. Run this check as an ordinary user.")


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        (scratch := Path(temporary)).chmod(0o755)
        # The wheel is built from the sdist, so a file missing from either shows.
        subprocess.run([sys.executable, "-m", "build", "--quiet", "--outdir", scratch / "dist", ROOT], check=True)
        requirements = {
            "wheel": str(next(scratch.glob("dist/*.whl"))),
            "sdist": str(next(scratch.glob("dist/*.tar.gz"))),
            "git": f"git+{ROOT.as_uri()}",
        }
        for name in sys.argv[1:] or requirements:
            try_package(name, requirements[name], scratch / name)


if __name__ == "__main__":
    main()
