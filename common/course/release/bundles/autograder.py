"""What Classroom 50 runs, in the student's checkout, for each submission."""

import json
import os
import subprocess
import sys
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

BUNDLE = Path(__file__).resolve().parent
AS_ROOT = [] if os.geteuid() == 0 else ["sudo"]
LONGEST_OUTPUT = 4000  # GitHub limits the text of a release


def release_id(course: Path) -> bytes:
    lines = (course / "release.toml").read_bytes().splitlines()
    return next(line for line in lines if line.startswith(b"id ="))


def is_built() -> bool:
    """A self-hosted runner may keep the build of an earlier submission."""
    home = Path("/opt/kernelab")
    return (home / "ready").exists() and release_id(home / "course") == release_id(BUNDLE / "course")


def as_code(text: str) -> str:
    """Indented, so that no markup in a student's output takes effect."""
    return "".join(f"    {line}\n" for line in text[:LONGEST_OUTPUT].splitlines())


def feedback(marks: dict[str, Any]) -> str:
    parts = [as_code(marks["output"])]
    for test in marks["tests"]:
        points = "held for review" if test["score"] is None else f"{test['score']} / {test['max-score']}"
        parts += [f"### {test['test-name']}: {points}\n", as_code(test["output"])]
    return "\n".join(parts)


def main() -> None:
    result, body = Path("result.json"), Path("release-body.md")
    for planted in (result, body):
        planted.unlink(missing_ok=True)

    if not is_built():
        subprocess.run([*AS_ROOT, "bash", BUNDLE / "setup.sh"], check=True)
    student = os.environ.get("OWNER") or os.environ["USERNAME"]
    command = [*AS_ROOT, "bash", BUNDLE / "grade.sh", Path.cwd(), student, "classroom"]
    marks = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)

    body.write_text(feedback(marks), encoding="utf-8")
    if marks["score"] is None:
        # The platform shows a failing status as an error of grading, and not as a mark.
        held = [test["test-name"] for test in marks["tests"] if test["score"] is None]
        sys.exit(f"Held for review: {', '.join(held)}. `./lab check` says why. Please tell your instructor.")

    del marks["output"]
    marks.update(
        classroom=os.environ["CLASSROOM"],
        assignment=os.environ["ASSIGNMENT"],
        submission=os.environ["SUBMISSION_TAG"],
        commit=os.environ["COMMIT_URL"],
        release=os.environ["RELEASE_URL"],
        review=os.environ.get("REVIEW_URL") or os.environ["COMMIT_URL"],
        datetime=datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
    )
    result.write_text(json.dumps(marks, indent=2), encoding="utf-8")


if __name__ == "__main__":
    main()
