"""The CPU time of a turn mail, from its notice to the mail server, against a plain mail and a game read.

All three run in this process, in turn. The mail server is another process, so its time is not counted; nor
is that of a PostgreSQL server. The database is a throwaway one.
"""

import argparse
import cProfile
import os
import pstats
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from statistics import median

import django

from tests.support.servers import Postgres, free_port, new_database, wait_for

ROUNDS = 5


def measure(*, profile: str | None) -> None:
    from benchmarks.mail.workload import Workload

    workload, profiler = Workload(), cProfile.Profile()
    costs = defaultdict(list)
    for number in range(ROUNDS + 1):
        for name, (prepare, run) in workload.measures().items():
            prepare()
            start = time.process_time()
            count = profiler.runcall(run) if number and name == profile else run()
            # The first round draws the sprites, and fills Django's caches.
            costs[name].append((time.process_time() - start) / count * 1000)
    first = costs["burst"][0]
    rounds = [dict(zip(costs, each, strict=True)) for each in zip(*costs.values(), strict=True)][1:]

    def report(label: str, figure) -> None:
        figures = [figure(each) for each in rounds]
        print(f"{label:<62}{median(figures):>7.2f}   {min(figures):.2f} to {max(figures):.2f}")

    for name, label in workload.LABELS.items():
        report(f"{label}, ms", lambda each, name=name: each[name])
    print(f"{'A turn mail in the first burst of a process, ms':<62}{first:>7.2f}")
    for name in ("burst", "alone"):
        report(
            f"{workload.LABELS[name]} / (plain mail + game read)",
            lambda each, name=name: each[name] / (each["plain"] + each["read"]),
        )
    if profile:
        pstats.Stats(profiler).sort_stats("cumulative").print_stats(90)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mail")
    parser.add_argument("--postgres", action="store_true", help="in place of SQLite")
    parser.add_argument(
        "--profile", nargs="?", const="burst", choices=["burst", "alone"], help="show where the time goes"
    )
    options, port = parser.parse_args(), free_port()
    with ExitStack() as stack:
        sink = ["-m", "aiosmtpd", "-n", "-l", f"127.0.0.1:{port}", "-c", "aiosmtpd.handlers.Sink"]
        server = stack.enter_context(subprocess.Popen([sys.executable, *sink]))
        stack.callback(server.terminate)
        for name in [name for name in os.environ if name.startswith("TRIAPON_")]:
            del os.environ[name]
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "triapon_site.settings",
            "TRIAPON_DATA_DIR": stack.enter_context(tempfile.TemporaryDirectory()),
            "DATABASE_URL": new_database(stack.enter_context(Postgres()).url) if options.postgres else "",
            "REDIS_URL": "",
            "EMAIL_URL": f"smtp://127.0.0.1:{port}",
            "TRIAPON_REPLY_ADDRESS": "play@example.org",
            "TRIAPON_RATE_LIMITS": "off",
            "TRIAPON_TURN_MAIL_DELAY_SECONDS": "0",
        }
        django.setup()
        from benchmarks.mail.workload import is_server_up

        wait_for(is_server_up, "the mail server")
        measure(profile=options.profile)


main()
