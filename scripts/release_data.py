"""Record today's data format, for every later version's tests to open.

python -m scripts.release_data NUMBER     makes tests/store/released/NUMBER
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.installation import ROOT
from tests.drivers.releases import record_release


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("number", type=int)
    folder = ROOT / "tests" / "store" / "released" / str(parser.parse_args().number)
    if folder.exists():
        sys.exit(f"{folder} is there already, and released data is never remade.")
    with TemporaryDirectory(prefix="sortie-") as scratch:
        record_release(folder, Path(scratch))
    print(f"Recorded {folder}.")


if __name__ == "__main__":
    main()
