"""Schemathesis makes requests from the OpenAPI document, both valid and not."""

import subprocess
import sys

CHECKS = "not_a_server_error,status_code_conformance,response_schema_conformance"


def test_no_generated_request_meets_a_server_error_or_an_undeclared_reply(serve, tmp_path):
    client = serve(allow_learn=True)
    client.queue()
    options = ["--checks", CHECKS, "--phases", "examples,fuzzing", "--max-examples", "5", "--seed", "1", "--no-color"]
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{client.address}/openapi.json", *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace")

    assert done.returncode == 0, done.stdout + done.stderr
    assert "passed" in done.stdout
