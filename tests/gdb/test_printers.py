"""Runs gdb on vectors.cpp, live and on a core file. Usage: test_printers.py PROGRAM [DEBUGGER]"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PRINTERS = Path(__file__).resolve().parents[2] / "tools" / "ramjet_gdb.py"
MANY = "ramjet::device_vector of length 1000, capacity 1000 = {"

LIVE = {
    "bt 1": "ramjet::device_vector of length 3, capacity 3",
    "up": "main",
    "p host": "ramjet::host_vector of length 2, capacity 5 = {{x = 1, y = 2}, {x = 3, y = 4}}",
    "p device": "ramjet::device_vector of length 3, capacity 3 = {10, 20, 30}",
    "p empty": "= ramjet::device_vector of length 0, capacity 0\n",
    "p universal": "of length 2, capacity 2 = {4, 5}",
    "p pinned": "of length 2, capacity 2 = {6, 7}",
    "p buffer": "ramjet::buffer of length 2 = {8, 9}",
    "p second": "= 20\n",
    "p far": "= 20\n",
    "p wild": "<cannot read device memory: cudaMemcpy failed with error 1>",
    "with print elements 4 -- p many": MANY + "0, 1, 2, 3...}",
    "with print elements unlimited -- p many": MANY + ", ".join(map(str, range(1000))) + "}",
}
AFTERWARDS = {
    "up": "main",
    "p host": LIVE["p host"],
    "p far": "<cannot read device memory: You can't do that without a process to debug.>",
}


def session(debugger, files, before, expected, after=()):
    """The commands whose output lacks what is expected of it."""
    commands = [f"source {PRINTERS}", *before]
    for command in expected:
        commands += ["echo @@@", command]
    options = [word for command in [*commands, "echo @@@", *after] for word in ("-ex", command)]
    command_line = [debugger, "-nx", "-batch", "-iex", "set debuginfod enabled off", *options, *files]
    output = subprocess.run(
        command_line, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    ).stdout
    print(output)
    answers = output.split("@@@")[1:] + [""] * len(expected)
    return [command for (command, text), answer in zip(expected.items(), answers) if text not in answer]


def main(program, debugger="gdb"):
    if not shutil.which(debugger) or subprocess.call([debugger, "-nx", "-batch", "-ex", "python pass"]) != 0:
        print(f"This test needs {debugger}, with Python.")
        sys.exit(77)
    with tempfile.TemporaryDirectory() as folder:
        # A CUDA program's core file would be as large as its address space.
        dump = [f"gcore {folder}/core"] if debugger == "gdb" else []
        wrong = session(debugger, [program], ["break stop_here", "run"], LIVE, dump)
        if dump:
            wrong += session(debugger, [program, f"{folder}/core"], [], AFTERWARDS)
    if wrong:
        sys.exit(f"Wrong output from: {wrong}")


if __name__ == "__main__":
    main(*sys.argv[1:])
