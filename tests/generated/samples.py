"""The finished sample campaigns in saves/, played from the demos' scripts."""

import shutil
from pathlib import Path

from actioncount import demo

SAVES = Path(__file__).parents[2] / "saves"
SAMPLES = {"phoenix": "sample-raid", "target12": "sample-market"}
WHEN = 1_798_826_400  # A fixed evening, so that the files change only when play does.


def build(folder, system, whole=True):
    demo.build(folder, system, whole=whole, now=lambda: WHEN)
    (folder / "campaign.previous.json").unlink()
    (folder / ".lock").unlink(missing_ok=True)
    return folder


if __name__ == "__main__":
    for system, name in SAMPLES.items():
        shutil.rmtree(SAVES / name, ignore_errors=True)
        build(SAVES / name, system)
