"""The magics in an IPython shell: on the simulator, on a stand-in for a GPU, and on a course's files."""

import fcntl
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
import types
import unittest
from pathlib import Path
from unittest import mock

import support

# isort: split
from IPython import InteractiveShell
from IPython.core.error import UsageError
from IPython.utils.capture import capture_output

sys.path.insert(0, str(support.SOURCE / "common/notebook"))
shell = InteractiveShell.instance(user_module=types.ModuleType("notebook"))  # or it would replace __main__
shell.run_line_magic("load_ext", "kernelab")

OVERRUN = r"""#include <cstdio>
__global__ void spread(float* a) {
    a[2 * threadIdx.x] = 1;  // <script>alert(1)</script>
}
int main(int, char** arguments) {
    float* a;
    cudaMalloc(&a, SIZE * sizeof(float));
    spread<<<1, 32>>>(a);
    cudaDeviceSynchronize();
    std::printf("given %s\n", arguments[1]);
    std::fprintf(stderr, "<b>mine</b>\n");
    cudaFree(a);
}
"""

DRIVER = """#include <cstring>
extern "C" {
int cuInit(int) { return 0; }
int cuDeviceGet(int*, int) { return 0; }
int cuDeviceGetName(char* name, int, int) { return std::strcpy(name, "Stand-in <1>"), 0; }
int cuDeviceGetAttribute(int* value, int which, int) { return *value = which == 75 ? 8 : 6, 0; }
}
"""

# Its "program" prints how it was compiled, and its own arguments.
NVCC = """#!/bin/bash
[[ $1 != --list-gpu-code ]] || exec echo "$KNOWN"
printf '#!/bin/sh\\necho "%s" with "$@"; exit 3' "$*" >"${*: -1}" && chmod +x "${*: -1}"
"""


class Magics(unittest.TestCase):
    def setUp(self) -> None:
        self.course = support.new_folder()
        self.folder = self.course / "labs/03-vectors"
        for part in ("labs", "solutions"):
            shutil.copytree(support.SOURCE / part / "03-vectors", self.course / part / "03-vectors")
        for stage in (self.course / "solutions/03-vectors").glob(
            "*.cu"
        ):  # whatever is typed in the real labs/
            (self.folder / stage.name).unlink(missing_ok=True)
        support.lab(self.course, "starters").check_returncode()
        support.use_this_build(self.course)
        os.chdir(self.folder)

    def cell(self, magic: str, line: str, cell: str) -> None:
        with capture_output() as captured:
            shell.run_cell_magic(magic, line, cell)
        self.text = captured.stdout + "\n".join(output.data["text/plain"] for output in captured.outputs)
        self.html = "".join(output.data["text/html"] for output in captured.outputs)

    def refusal(self, magic: str, line: str, cell: str = "mine") -> str:
        with capture_output() as captured, self.assertRaises(UsageError) as raised:
            shell.run_cell_magic(magic, line, cell)
        return captured.stderr + str(raised.exception)

    def backups(self) -> list[str]:
        return [file.read_text() for file in sorted(self.folder.glob("*.backup-*"))]

    def test_a_fault_is_drawn_once_and_escaped(self) -> None:
        self.cell("cuda", "-D SIZE=60 -- '$x y'", OVERRUN)
        for form in (self.text, self.html):
            self.assertIn("On the simulator: 1 fault.", form)
            self.assertIn("No GPU was used: ", form)
            self.assertIn("cell.cu:3", form)
            self.assertEqual(form.count("out-of-bounds write"), 1)
        self.assertIn("given $x y", self.text)
        self.assertIn("// &lt;script&gt;", self.html)
        self.assertIn("&lt;b&gt;mine", self.html)
        self.assertNotIn("<script", self.html)

    def test_counters_are_drawn_by_line(self) -> None:
        self.cell("cuda", "--sim -D SIZE=64 -- x", OVERRUN)
        self.assertIn("Ran on the simulator: no fault.", self.text)
        self.assertRegex(self.text, r"cell.cu:3 +1 +8.0\n")  # every other float, of 8 sectors
        self.assertRegex(self.html, r'50%\)">8.0<')
        self.assertIn("not a measurement", self.html)

    def test_a_compile_error_is_at_its_line(self) -> None:
        self.cell("cuda", "--sim", "int main() {\n    return nothing;\n}\n")
        self.assertIn("It did not compile.", self.html)
        self.assertRegex(self.html, r"(?<!/)cell.cu:2.*nothing")

    def test_a_gpu_is_taken_if_nvcc_knows_it(self) -> None:
        tools = support.new_folder()
        compiler = [
            os.environ.get("CXX", "g++"),
            "-shared",
            "-fPIC",
            "-xc++",
            "-",
            "-o",
            tools / "libcuda.so.1",
        ]
        subprocess.run(compiler, input=DRIVER, text=True, check=True)
        (tools / "nvcc").write_text(NVCC)
        (tools / "nvcc").chmod(0o755)
        with mock.patch.dict(
            os.environ, LD_LIBRARY_PATH=str(tools), CUDACXX=str(tools / "nvcc"), KNOWN="sm_86"
        ):
            self.cell("cuda", "-std=c++17 -- one", "int main() {}")
            self.assertRegex(self.text, r"-arch=sm_86 .*cell.cu .*-std=c\+\+17 .* with one")
            self.assertNotIn("c++20", self.text)
            self.assertIn("Ran on the GPU: Stand-in &lt;1&gt;.", self.html)
            self.assertIn("status 3", self.html)
            self.cell("cuda", "--sim -D SIZE=64 -- x", OVERRUN)
            self.assertIn("Ran on the simulator", self.text)
            os.environ["KNOWN"] = "sm_90"
            self.assertIn(
                "cannot build for the GPU, Stand-in <1>, which is sm_86", self.refusal("cuda", "--gpu")
            )

    def test_bad_lines_are_refused_and_save_nothing(self) -> None:
        starter = (self.folder / "add.cu").read_text()
        self.assertIn("cannot run on a GPU", self.refusal("cuda", "--gpu"))
        self.assertIn("does not go with", self.refusal("cuda", "--gpu --seed=2"))
        self.assertIn("no closing quotation", self.refusal("cuda", "-D 'A"))
        self.assertIn("%%check 3:add", self.refusal("check", ""))
        self.assertIn("Name one of 3:add, 3:round-trip", self.refusal("check", "3"))
        self.assertIn("round-trip", self.refusal("check", "3:nothing"))
        self.assertIn("over 1 MiB", self.refusal("check", "3:add", "x" * (1 << 20) + "y"))
        os.chdir(support.new_folder())
        self.assertIn("needs a course folder", self.refusal("check", "3:add"))
        self.assertEqual((self.folder / "add.cu").read_text(), starter)

    def test_a_check_never_loses_other_work(self) -> None:
        file = self.folder / "add.cu"
        starter = file.read_text()
        (self.folder / ".starters").mkdir()
        (self.folder / ".starters/add.cu").write_text(starter)
        self.cell("check", "3:add", "first <try>")
        self.assertIn("failed, 0 of 2 points", self.html)
        self.assertIn("%hint 3:add", self.html)
        self.assertNotIn("<try>", self.html)
        self.cell("check", "3:add", "second try")
        self.assertEqual((file.read_text(), self.backups()), ("second try", []))

        file.write_text("from an editor")
        self.cell("check", "3:add", starter)
        self.assertIn("the file is left as it is", self.text)
        self.assertEqual((file.read_text(), self.backups()), ("from an editor", []))
        self.cell("check", "3:add", "second try")
        self.assertIn("kept beside it as add.cu.backup-1", self.text)
        self.assertEqual((file.read_text(), self.backups()), ("second try", ["from an editor"]))

    def test_blank_answers_replace_no_written_ones(self) -> None:
        report = self.folder / "report.md"
        report.write_text("## Conclusions\n\nMine.\n")
        self.cell("answers", "3", "## Conclusions\n")
        self.assertEqual(report.read_text(), "## Conclusions\n\nMine.\n")
        self.cell("answers", "3", "## Conclusions\nOthers.\n")
        self.assertEqual(self.backups(), ["## Conclusions\n\nMine.\n"])

    def test_a_save_waits_for_one_that_the_workbench_has_begun(self) -> None:
        report = self.folder / "report.md"
        (self.course / ".kernelab").mkdir(exist_ok=True)
        with (self.course / ".kernelab/reset.lock").open("a") as lock:
            take = fcntl.flock
            take(lock, fcntl.LOCK_EX)

            def finish_the_other_save(waiting, how):
                self.assertRaises(BlockingIOError, take, waiting, how | fcntl.LOCK_NB)
                report.write_text("from the workbench")
                take(lock, fcntl.LOCK_UN)
                take(waiting, how)

            with mock.patch("fcntl.flock", finish_the_other_save):
                self.cell("answers", "3", "from the cell")
        self.assertEqual((report.read_text(), self.backups()), ("from the cell", ["from the workbench"]))

    def test_endless_output_is_stopped(self) -> None:
        (self.course / "lab").write_text("yes")
        with capture_output(), self.assertRaisesRegex(UsageError, "over 1 MiB"):
            shell.run_line_magic("lab", "list")

    def test_an_interrupt_ends_what_was_started(self) -> None:
        mark = self.course / "child"
        (self.course / "lab").write_text("sleep 600 & echo $! >draft; mv draft child; wait")

        def interrupt() -> None:
            while not mark.exists():
                time.sleep(0.05)
            os.kill(os.getpid(), signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=interrupt, daemon=True).start()
        with self.assertRaises(KeyboardInterrupt):
            shell.run_line_magic("lab", "list")
        deadline = time.monotonic() + 20
        while is_running(mark.read_text().strip()):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)


def is_running(process: str) -> bool:
    try:
        return ") Z " not in Path(f"/proc/{process}/stat").read_text()
    except OSError:
        return False


if __name__ == "__main__":
    support.main()
