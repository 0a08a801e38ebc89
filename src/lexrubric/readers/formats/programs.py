"""Finding the other programs that some formats need."""

import os
import shutil
import sys


def find_program(name: str, *folders: str) -> str | None:
    """On the PATH, or in one of `folders` where programs are installed: few installers for a desktop set the PATH."""
    if sys.platform == "win32":
        local = os.environ.get("LOCALAPPDATA", "")
        roots = [os.environ.get("PROGRAMFILES"), os.environ.get("PROGRAMFILES(X86)"), local and f"{local}/Programs"]
    else:
        roots = ["/Applications"] if sys.platform == "darwin" else []
    usual = [f"{root}/{folder}" for root in roots if root for folder in folders]
    return shutil.which(name, path=os.pathsep.join([os.environ.get("PATH", ""), *usual]))
