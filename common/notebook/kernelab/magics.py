"""The magics: each reads its line, calls the tool or nvcc, and shows a drawing."""

import dataclasses
import shlex
import tempfile
from pathlib import Path

from IPython import InteractiveShell
from IPython.core.error import UsageError
from IPython.core.magic import Magics, cell_magic, line_magic, magics_class, no_var_expand
from IPython.display import display

from kernelab import drawings
from kernelab.course import Course
from kernelab.gpu import NoGpu, find_gpu, run_on_gpu
from kernelab.markup import COSTLY, notice, together
from kernelab.processes import Outcome
from kernelab.saving import Saver
from kernelab.simulator import run_on_simulator

SIMULATORS_OPTIONS = {"--sim", "--counters", "--seed", "--devices", "--max-steps"}


def words_of(line: str) -> list[str]:
    try:
        return shlex.split(line)
    except ValueError as error:
        raise UsageError(f"cannot read `{line}`: {str(error).lower()}.") from None


def subject_of(line: str, example: str) -> tuple[str, list[str]]:
    """The lab or stage that a line begins with, and its other words."""
    words = words_of(line)
    if not words or not words[0] or words[0].startswith("-"):
        raise UsageError(f"say first which one, as in: {example}")
    return words[0], words[1:]


def without_folder(outcome: Outcome, source: Path) -> Outcome:
    """The cell is just cell.cu to its reader."""
    return dataclasses.replace(outcome, errors=outcome.errors.replace(str(source), source.name))


@magics_class
class KernelabMagics(Magics):
    def __init__(self, shell: InteractiveShell) -> None:
        super().__init__(shell)
        self.saver = Saver()

    @no_var_expand
    @cell_magic
    def cuda(self, line: str, cell: str) -> None:
        """%%cuda [--sim | --gpu] [nvcc's options] [-- the program's arguments]

        Runs the cell, a whole CUDA program, on the GPU if there is one and on the simulator otherwise.
        The simulator shows faults and counters, and also takes --seed N, --devices N and --max-steps N.
        """
        words = words_of(line)
        end = words.index("--") if "--" in words else len(words)
        given, arguments = words[:end], words[end + 1 :]
        asks_simulator = any(word.partition("=")[0] in SIMULATORS_OPTIONS for word in given)
        if asks_simulator and "--gpu" in given:
            raise UsageError("--gpu does not go with the simulator's options. Leave out one or the other.")
        options = [word for word in given if word not in ("--sim", "--gpu", "--counters")] + ["-I", "."]

        gpu, why_no_gpu = None, ""
        try:
            gpu = None if asks_simulator else find_gpu()
        except NoGpu as obstacle:
            if "--gpu" in given:
                raise UsageError(
                    f"cannot run on a GPU: {obstacle}. Leave out --gpu to use the simulator."
                ) from None
            why_no_gpu = str(obstacle)

        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder).resolve() / "cell.cu"
            source.write_bytes(cell.encode(errors="replace"))
            if gpu:
                compiled, outcome = run_on_gpu(gpu, source, options, arguments)
                display(drawings.draw_gpu_run(gpu, compiled, without_folder(outcome, source)))
            else:
                report, outcome = run_on_simulator(source, options, arguments)
                display(drawings.draw_simulated_run(report, without_folder(outcome, source), why_no_gpu))

    @no_var_expand
    @cell_magic
    def check(self, line: str, cell: str) -> None:
        """%%check LAB:STAGE [--seed N] [--on cpu|gpu]

        Saves the cell as the stage's file, has the course's judge check it, and shows the marks.
        """
        typed, options = subject_of(line, "%%check 3:add")
        course = Course.required()
        stages = course.stages(typed)
        if len(stages) != 1:
            names = ", ".join(f"{typed}:{stage['stage']}" for stage in stages)
            raise UsageError(f"a cell is one stage. Name one of {names}.")
        if "--solutions" in options:
            raise UsageError("--solutions would not check this cell. Use %lab check --solutions.")
        file = course.root / stages[0]["file"]
        starter = file.parent / ".starters" / file.name  # a release has these
        if starter.exists():
            self.save(course, file, cell, starter.read_bytes())
        else:
            is_untouched = stages[0]["status"] == "not-started" and file.exists()
            self.save(course, file, cell, file.read_bytes() if is_untouched else b"")
        display(together([drawings.draw_verdict(course.ask("check", typed, *options), typed)]))

    @no_var_expand
    @cell_magic
    def answers(self, line: str, cell: str) -> None:
        """%%answers LAB

        Saves the cell as the lab's report.md, which `%lab report LAB` puts into the report.
        """
        typed, rest = subject_of(line, "%%answers 3")
        if rest:
            raise UsageError("%%answers takes only a lab, as in: %%answers 3")
        course = Course.required()
        file = course.root / "labs" / course.stages(typed)[0]["lab"] / "report.md"
        headings = "\n".join(text for text in cell.splitlines() if text.startswith("#"))
        self.save(course, file, cell, headings.encode(errors="replace"))
        print(f"Your answers are in {file.relative_to(course.root)}")

    @no_var_expand
    @line_magic
    def hint(self, line: str) -> None:
        """%hint LAB[:STAGE]

        Shows the next of a stage's hints.
        """
        typed, rest = subject_of(line, "%hint 3:add")
        Course.required().run("hint", typed, *rest, shows_output=True)

    @no_var_expand
    @line_magic
    def submit(self, line: str) -> None:
        """%submit [LAB...] [--student ID] [--add FILE]

        Packs your work as submission.zip in the course's folder, and shows a link that downloads it.
        """
        words = words_of(line)
        if any(word.partition("=")[0] in ("--out", "--help", "-h") for word in words):
            raise UsageError("%submit writes submission.zip. For other options, use %lab submit.")
        course = Course.required()
        course.run("submit", *words, shows_output=True)
        display(drawings.draw_download(course.root / "submission.zip"))

    @no_var_expand
    @line_magic
    def lab(self, line: str) -> None:
        """%lab COMMAND...

        Runs the course's ./lab, in the course's folder.
        """
        Course.required().run(*(words_of(line) or ["help"]), shows_output=True)

    def save(self, course: Course, file: Path, cell: str, starter: bytes) -> None:
        if said := self.saver.save(course.root, file, cell, starter):
            display(notice(COSTLY, said))
