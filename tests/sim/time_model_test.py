#!/usr/bin/env python3
"""Holds the time model to the labs' recorded figures: time_model_test.py FOLDER_OF_THE_LABS_PROGRAMS

Wherever the real GPU found one stage 1.5 times as fast as another at the same work, the model should find it
clearly faster too. It must do so for nine pairs in ten.
"""

import itertools
import json
import pathlib
import subprocess
import sys

LABS = pathlib.Path(__file__).resolve().parents[2] / "labs"
FASTER_ON_THE_GPU = 1.5
FASTER_IN_THE_MODEL = 1.1

# A lab, a size that fills the simulated device, and the groups of rows that do the same work.
RUNS = [
    ("04-matrices", 1024, [["one-block", "blocks"], ["by-thread", "by-warp", "tuned"]]),
    ("05-memory", 512, [["local memory", "registers"], ["all in global", "constant", "dynamic-shared"],
                        ["naive", "shared-tile", "padded-tile"]]),
    ("06-reduction", 1 << 19, [["atomics", "tree", "no-divergence", "shuffles", "tuned sum"]]),
    ("07-matmul", 256, [["naive", "coalesced", "shared-tiles", "register-tiles", "warp-tiles", "tuned"]]),
    ("08-sobel", 512, [["cuda", "texture", "tuned"]]),
    ("09-streams", 1 << 17,
     [["serial", "split-upload", "split-download", "pipeline, 2 parts", "pipeline, 8 parts"],
      ["one stream", "side-by-side"], ["a thread for each row", "child-launches"]]),
    ("10-synchronization", 4000, [["atomic-counter", "lock", "ticket-lock"]]),
    ("11-random-numbers", 1 << 19,
     [["host-api", "states, with seeding", "states, once seeded", "philox"]]),
    ("12-random-search", 1 << 16, [["store", "fused"]]),
    ("13-hypersquare", 1500, [["a launch a stage", "in-block"]]),
]


def speeds(results):
    """By the row's name, without its size. Of several with one name, the last is the largest."""
    return {row["name"].split(", n = ")[0]: (row["work"] or 1) / row["seconds"]
            for row in results["rows"] if row["seconds"]}


def main(programs):
    verdicts = []
    for lab, size, groups in RUNS:
        run = subprocess.run([pathlib.Path(programs) / f"{lab}-solution", "--json", "--size", str(size)],
                             capture_output=True, text=True, timeout=600)
        if run.returncode != 0:
            sys.exit(f"{lab} failed:\n{run.stderr}")
        model = speeds(json.loads(run.stdout))
        gpu = speeds(json.loads((LABS / lab / "recorded.json").read_text()))
        for fast, slow in (pair for group in groups for pair in itertools.permutations(group, 2)):
            measured, modelled = gpu[fast] / gpu[slow], model[fast] / model[slow]
            if measured >= FASTER_ON_THE_GPU:
                verdicts.append(modelled >= FASTER_IN_THE_MODEL)
                print(f"{lab:19}{fast + ' over ' + slow:50}GPU {measured:6.1f}x   model {modelled:6.2f}x",
                      "" if verdicts[-1] else "  disagrees")
    print(f"The model agrees on {sum(verdicts)} of {len(verdicts)} pairs.")
    return 0 if 10 * sum(verdicts) >= 9 * len(verdicts) > 0 else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
