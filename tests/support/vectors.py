import json
from pathlib import Path


def vectors(name):
    path = Path(__file__).parent.parent / "data" / "vectors" / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()]
