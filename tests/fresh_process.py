"""What a program imports, which only a new process can show."""

import subprocess
import sys


def run_fresh(program, *arguments):
    """The lines that the program prints, and the modules that it has loaded by its end."""
    script = f"import sys; {program}; print(*sys.modules)"
    command = [sys.executable, "-c", script, *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    *lines, modules = result.stdout.splitlines()
    return lines, set(modules.split())
