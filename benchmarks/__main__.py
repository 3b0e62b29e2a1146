"""python -m benchmarks [PART...] prints the tables of docs/performance.md."""

import argparse
import shutil
import sys
from importlib import import_module

from benchmarks.servers import HERE

USUAL_PARTS = ["side_by_side", "crowd", "start", "tenfold", "simulating", "odds", "triggers"]
BROWSER_PARTS = ["table", "duel", "tunnel"]
PARTS = [*USUAL_PARTS, "stalls", "sleeping", *BROWSER_PARTS]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parts = parser.parse_args().parts or USUAL_PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    loading = not {"side_by_side", "crowd", "tenfold", "simulating"}.isdisjoint(parts)
    if loading and not (shutil.which("node") and (HERE / "node_modules").is_dir()):
        sys.exit("This needs Node.js 20 or newer, and `npm install --prefix benchmarks`.")
    for part in parts:
        print(f"<!-- python -m benchmarks {part} -->\n", flush=True)
        import_module(f"benchmarks.{part}").main()


main()
