"""Print pip constraints that hold each dependency at the lowest version that we allow."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
for requirement in project["project"]["dependencies"]:
    if not (floor := re.match(r"([\w.-]+)>=([\d.]+)", requirement)):
        sys.exit(f"{requirement} has no floor: write it as name>=version.")
    print(f"{floor[1]}=={floor[2]}")
