#!/usr/bin/env python3
"""Grades a generated class on lab 03, and compares every mark with the one that was planted.

Too long for CI. It needs Python 3.11.

    large_class.py timed [STUDENTS]    one run, with its time and memory
    large_class.py killed [STUDENTS]   a run that is killed ten times, against an unbroken one
    large_class.py slurm [STUDENTS]    a job array with a task cancelled, against a local run (see slurm.sh)
"""

import contextlib
import ctypes
import io
import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOL = ROOT / "build" / os.environ.get("KERNELAB_PRESET", "default") / "bin" / "kernelab"
LAB = "03-vectors"
STAGES = tomllib.loads((ROOT / "labs" / LAB / "lab.toml").read_text())["stage"]
MISTAKES = tomllib.loads((ROOT / "solutions" / LAB / "mistakes.toml").read_text())["mistake"]


def file_of(stage):
    return stage["name"].replace("-", "_") + ".cu"


def samples(kind, stage):
    texts = [file.read_text() for file in sorted((ROOT / "tests/grading/fixture" / kind).iterdir())]
    return [text for text in texts if text.startswith(f"// 3:{stage['name']} ")]


def answer(stage, dice, tricks):
    """A text, or None for a missing file, and the points that it must earn."""
    text = (ROOT / "solutions" / LAB / file_of(stage)).read_text()
    roll = dice.random()
    if roll < 0.08:
        return None, 0
    if roll < 0.25 and tricks:
        return tricks.pop(), 0
    if roll < 0.45:
        mistake = dice.choice([one for one in MISTAKES if one["stage"] == stage["name"]])
        finds, replacements = mistake["find"], mistake["replace"]
        for find, replacement in [(finds, replacements)] if isinstance(finds, str) else zip(finds, replacements):
            text = text.replace(find, replacement)
        return text, stage["points"] // 2 if mistake.get("mark") == "efficient" else 0
    return dice.choice([text, text] + samples("honest", stage)), stage["points"]


def make_class(folder, size):
    """Writes a bulk zip as Canvas does, and a roster. Gives each student's points."""
    dice = random.Random(1)
    tricks = {stage["name"]: samples("tricks", stage) for stage in STAGES}
    expected, roster = {}, ["Student,ID,SIS Login ID"]
    with zipfile.ZipFile(folder / "submissions.zip", "w", zipfile.ZIP_DEFLATED) as bulk:
        for number in range(size):
            student = f"s{number:03}"
            roster.append(f'"Number, {number}",{5000 + number},{student}')
            answers = [(None, 0) if number % 40 == 39 else answer(stage, dice, tricks[stage["name"]]) for stage in STAGES]
            expected[student] = [points for _, points in answers]
            files = {
                file_of(stage): f"{text}\n[[maybe_unused]] static const int work_of_{student} = {number};\n"
                for stage, (text, _) in zip(STAGES, answers)
                if text is not None
            }
            prefix = f"number{number}_{5000 + number}_{70000 + number}_"
            if number % 2 == 0:
                for name, text in files.items():
                    bulk.writestr(prefix + name.replace(".cu", "-1.cu"), text)
            elif files:
                packed = io.BytesIO()
                with zipfile.ZipFile(packed, "w") as own:
                    for name, text in files.items():
                        own.writestr(f"Курс/labs/{LAB}/{name}", text.replace("\n", "\r\n"))
                        own.writestr(f"__MACOSX/._{name}", "litter")
                bulk.writestr(prefix + "lab 3.zip", packed.getvalue())
    (folder / "roster.csv").write_text("\n".join(roster) + "\n")
    return expected


def start(folder, run, *options):
    return subprocess.Popen([TOOL, "grade", folder / "submissions.zip", "--roster", folder / "roster.csv", "--lab", LAB,
                             "--on", "cpu", "--seed", "41", "--out", folder / run, *options])


def require(holds, otherwise):
    if not holds:
        sys.exit("FAILED: " + otherwise)


def finish(folder, run, expected, *options):
    require(start(folder, run, *options).wait() == 0, "the run did not end well")
    students = json.loads((folder / run / "run.json").read_text())["students"]
    marks = {one["id"]: [mark["points"] for mark in one["labs"][0]["marks"]] for one in students}
    wrong = {student: (marks.get(student), points) for student, points in expected.items() if marks.get(student) != points}
    require(not wrong, f"these marks are not the planted ones: {wrong}")
    return (folder / run / "gradebook.csv").read_bytes()


def judged(run):
    return len(list(run.glob("verdicts/*.json")))


def await_records(process, run, count):
    while judged(run) < count:
        require(process.poll() is None, "the run ended before it could be interrupted")
        time.sleep(0.2)


def reap_orphans():
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()


def timed(folder, expected):
    # bubblewrap does not wait for the first process of a sandbox, so its time counts only if we adopt it.
    set_child_subreaper = 36
    ctypes.CDLL(None).prctl(set_child_subreaper, 1, 0, 0, 0)
    begun = time.monotonic()
    finish(folder, "run", expected)
    reap_orphans()
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{judged(folder / 'run')} files in {time.monotonic() - begun:.0f} s by the wall clock, and "
          f"{used.ru_utime + used.ru_stime:.0f} s of processor time. The largest process held {used.ru_maxrss // 1024} MiB.")


def killed(folder, expected):
    unbroken = finish(folder, "unbroken", expected, "--jobs", "1")
    dice = random.Random(2)
    for kill in range(10):
        process = start(folder, "run", "--jobs", str(2 + kill % 3))
        await_records(process, folder / "run", judged(folder / "unbroken") * kill // 14)
        time.sleep(dice.random())
        require(process.poll() is None, "the run ended before it could be killed")
        process.kill()
        process.wait()
        print(f"Kill {kill + 1}, at {judged(folder / 'run')} files", flush=True)
    require(finish(folder, "run", expected) == unbroken, "the gradebooks differ")
    require(judged(folder / "run") == judged(folder / "unbroken"), "a file was counted twice")


def slurm(folder, expected):
    options = ("--slurm", "--jobs", "4", "--", "--mem=1G")
    process = start(folder, "run", *options)
    await_records(process, folder / "run", 2)
    running = subprocess.check_output(["squeue", "--noheader", "--states=running", "--format=%i"], text=True)
    task = re.search(r"\d+_\d+", running).group()
    subprocess.check_call(["scancel", task])
    print("Cancelled task", task, flush=True)
    require(process.wait() == 1, "the run did not notice the cancelled task")

    process = start(folder, "run", *options)
    while not (folder / "run/slurm/job").exists():
        require(process.poll() is None, "the second array was not submitted")
        time.sleep(0.1)
    process.kill()
    process.wait()
    print("Killed the command that waits for the second array", flush=True)
    require(finish(folder, "run", expected, *options) == finish(folder, "local", expected), "the gradebooks differ")


def main():
    trials = {"timed": (timed, 200), "killed": (killed, 16), "slurm": (slurm, 8)}
    if len(sys.argv) < 2 or sys.argv[1] not in trials or not all(word.isdigit() for word in sys.argv[2:]):
        sys.exit(__doc__)
    require(subprocess.call([ROOT / "lab", "--version"]) == 0, "the tool did not build")
    trial, size = trials[sys.argv[1]]
    with tempfile.TemporaryDirectory(prefix="kernelab's class ") as name:
        trial(Path(name), make_class(Path(name), int(sys.argv[2]) if len(sys.argv) > 2 else size))
    print("Passed")


main()
