"""Install all that the tests need, and run every check: `python scripts/check.py`."""

import argparse
import os
import shutil
import subprocess
import sys

from environment import ROOT, prepare, program

_ACCESSIBILITY_CHECKER = "accessibility-checker-engine", "4.0.34"
_PROGRAMS = {  # the names that a program goes by, and Debian's packages for it
    ("chromium", "chromium-browser"): ["chromium"],
    ("firefox-esr", "firefox"): ["firefox-esr"],
    ("tesseract",): ["tesseract-ocr", "tesseract-ocr-deu", "tesseract-ocr-ell", "tesseract-ocr-fra"],
    ("soffice",): ["libreoffice-writer"],
}


def install_programs():
    """None comes from pip. Where one cannot be had, its tests are skipped, and pytest says so."""
    missing = [name for names, packages in _PROGRAMS.items() if not any(map(shutil.which, names)) for name in packages]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:  # a container, or a machine for CI
        settings = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-qqy", "--no-install-recommends", *missing], env=settings, check=True)
    name, version = _ACCESSIBILITY_CHECKER
    if not (ROOT / "node_modules" / name).is_dir() and (npm := shutil.which("npm")):
        options = ["--no-save", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix", ROOT]
        subprocess.run([npm, "install", *options, f"{name}@{version}"], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Further arguments go to pytest.", allow_abbrev=False)
    parser.add_argument("--packages", action="store_true", help="also install the built packages, and try each")
    options, for_pytest = parser.parse_known_args()
    prepare("test")
    try:
        install_programs()
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.cmd[0]} failed, as it says above. Mend that, and run the same command again.")
    python = program("python")
    checks = {
        "ruff check": [python, "-m", "ruff", "check"],
        "ruff format": [python, "-m", "ruff", "format", "--check"],
        "mypy": [python, "-m", "mypy"],
        "import-linter": [program("lint-imports"), "--no-cache"],
        **({"packages": [python, "scripts/check_packages.py"]} if options.packages else {}),
        "pytest": [python, "-m", "pytest", *for_pytest],
    }
    failed = []
    for name, command in checks.items():
        print(f"\n== {name}", flush=True)
        if subprocess.call(command, cwd=ROOT):
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
