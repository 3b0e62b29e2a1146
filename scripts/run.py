"""From a checkout and a bare Python to a running Sortie. What it needs goes into .venv.

python scripts/run.py serve [flags]        install what is missing, and serve
python scripts/run.py test [pytest args]   the same with the tools and a browser, and test
python scripts/run.py install              only install what `test` needs
"""

import sys

# Any Python, even 2.7, must be able to read this file, so the work is in the launcher.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Sortie needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

if __name__ == "__main__":
    from pathlib import Path

    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    from scripts.launcher import launch

    launch(sys.argv[1:], usage=__doc__)
