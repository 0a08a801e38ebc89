"""The examples of a page of the docs. As a script, it runs those of one page in order, in the current folder."""

import re
import subprocess
import sys
import textwrap
from pathlib import Path

_BLOCK = re.compile(r"^( *)```(console|python)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


def examples(page):
    """The line, language and code of each. A console block gives its `$` lines, each as an example of its own."""
    text = page.read_text(encoding="utf-8")
    for block in _BLOCK.finditer(text):
        line, code = text.count("\n", 0, block.start(3)) + 1, textwrap.dedent(block[3])
        if block[2] == "python":
            yield line, "python", code
            continue
        commands = re.findall(r"^\$ (.+)", code.replace("\\\n", " "), re.MULTILINE)
        assert commands, f"{page.name}, line {line}: a console block with no `$` line. Mark shown output as text."
        yield from ((line, "console", command) for command in commands)


def run(page):
    variables = {"__name__": "__main__"}
    for line, language, code in examples(page):
        if language == "python":
            exec(compile("\n" * (line - 1) + code, page, "exec"), variables)
        elif status := subprocess.call(code, shell=True):
            sys.exit(f"{page.name}, line {line}: `{code}` ended with status {status}.")


if __name__ == "__main__":
    run(Path(sys.argv[1]))
