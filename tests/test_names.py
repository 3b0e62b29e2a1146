import ast
from collections import defaultdict
from pathlib import Path

import app


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for file in Path(app.__file__).parent.rglob("*.py"):
        for node in ast.parse(file.read_bytes()).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(file)
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
