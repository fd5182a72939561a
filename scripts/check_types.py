"""Runs `tsc` on the scripts, and reports its findings in all but those that `biome.json` exempts.

tsc cannot be told that itself: it checks whatever a checked script imports, even if that is excluded.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def exempt_scripts() -> set[str]:
    patterns = json.loads((ROOT / "biome.json").read_text())["files"]["includes"]
    return {pattern[1:] for pattern in patterns if pattern.startswith("!") and pattern.endswith(".js")}


def type_faults(exempt: set[str]) -> list[str]:
    tsc = [str(ROOT / "node_modules/.bin/tsc"), "--pretty", "false"]
    done = subprocess.run(tsc, cwd=ROOT, capture_output=True, text=True, check=False)
    # A finding starts with `path(line,column)`, and goes on in indented lines.
    findings: list[str] = re.findall(r"^\S.*(?:\n\s.*)*", done.stdout, re.MULTILINE)
    if done.stderr or (done.returncode and not findings):
        return [f"tsc could not run. {done.stdout}{done.stderr}"]
    return [finding for finding in findings if finding.partition("(")[0] not in exempt or _stops_tsc(finding)]


def _stops_tsc(finding: str) -> bool:
    """After a syntax error in any script, tsc checks no types at all."""
    return re.search(r"error TS(1\d{3}|8\d{3}):", finding) is not None


def main() -> None:
    exempt = exempt_scripts()
    gone = sorted(name for name in exempt if not (ROOT / name).is_file())
    # A name that stayed on the list would exempt the next script to be given it.
    faults = [f"{name} is gone, so take it off the list in biome.json." for name in gone]
    if faults := faults + type_faults(exempt):
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
