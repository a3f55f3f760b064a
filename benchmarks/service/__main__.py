import argparse

from benchmarks.service import archive, busy_player, growth, memory, streams, throughput
from tests.support.servers import Postgres

PARTS = {
    "throughput": throughput.run,
    "growth": growth.run,
    "memory": memory.run,
    "busy": busy_player.run,
    "archive": archive.run,
    "streams": streams.run,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks.service")
parser.add_argument("--only", choices=PARTS)
only = parser.parse_args().only
with Postgres(is_durable=True) as postgres:
    for name, run in PARTS.items():
        if only in (None, name):
            run(postgres)
