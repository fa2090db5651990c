#!/usr/bin/env python3
"""Times the simulator beside another build of it, on work.cu, and prints a table in Markdown.

A figure is the processor time, or the peak memory, of the program and its device together, without the
compile. The two take turns, and the median run of each counts.
"""

import argparse
import itertools
import os
import pathlib
import resource
import signal
import statistics
import subprocess
import sys
import tempfile
import time

KERNELS = [("multiply", 512), ("reduce", 10**7), ("add", 10**7), ("stencil", 2048)]
CALLS = list(itertools.product(["launches", "allocations", "streams", "pipeline"], [10**4, 10**5]))


def note_peaks(process, peaks):
    """Keeps the largest resident size, in KiB, that the process and each of its children have had."""
    try:
        for line in pathlib.Path(f"/proc/{process}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                peaks[process] = int(line.split()[1])
        for child in pathlib.Path(f"/proc/{process}/task/{process}/children").read_text().split():
            note_peaks(child, peaks)
    except OSError:
        pass  # it has just ended


def measure(program, name, size, patience):
    """Seconds and MiB, or None if it takes too long. A program's time includes its device's."""
    limit = (patience, patience)
    with tempfile.TemporaryFile("w+") as output:
        run = subprocess.Popen([program, name, str(size)], stdout=output, stderr=output,
                               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, limit))
        peaks = {}
        while not (ended := os.wait4(run.pid, os.WNOHANG))[0]:
            note_peaks(run.pid, peaks)
            time.sleep(0.02)
        _, status, usage = ended
        run.returncode = os.waitstatus_to_exitcode(status)
        if run.returncode == -signal.SIGKILL:
            return None
        output.seek(0)
        if run.returncode != 0:
            sys.exit(f"{program} {name} {size} failed:\n{output.read()}")
    return usage.ru_utime + usage.ru_stime, sum(peaks.values()) / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("simulator", help="a kernelab-simcc")
    parser.add_argument("baseline", help="another")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--patience", type=int, default=60, help="processor seconds that a run may take")
    parser.add_argument("--only", nargs="+", choices=sorted({name for name, _ in KERNELS + CALLS}))
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        programs = [f"{folder}/simulator", f"{folder}/baseline"]
        for compiler, program in zip((options.simulator, options.baseline), programs):
            subprocess.run([compiler, pathlib.Path(__file__).with_name("work.cu"), "-o", program], check=True)

        print("| Work | Size | Simulator | Baseline | Speed |\n|---|---|---|---|---|")
        for name, size in KERNELS + CALLS:
            if options.only and name not in options.only:
                continue
            runs = {program: [] for program in programs}
            for program in programs * options.runs:
                if None not in runs[program]:
                    runs[program].append(measure(program, name, size, options.patience))
            ours, theirs = (None if None in each else statistics.median_low(each) for each in runs.values())
            cells = [f"{run[0]:.2f} s, {run[1]:.0f} MiB" if run else "given up" for run in (ours, theirs)]
            speed = f"{theirs[0] / ours[0]:.1f}x" if ours and theirs else ""
            print(f"| {name} | {size:,} | {cells[0]} | {cells[1]} | {speed} |", flush=True)


if __name__ == "__main__":
    main()
