"""The `triapon` command. Whatever is not named here is one of Django's management commands."""

import os
import sys
from importlib import import_module
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from triapon_site import datadir, environment
from triapon_site.processes import launch

_COMMANDS = launch.ABOUT | {
    "adduser": "Make an account with a verified address, and print a token for it",
    "puzzles": "Export, import, mine or verify puzzles",
    "engine": "Answer the line protocol on stdin and stdout",
    "tune": "Tune the bots' evaluation by self-play",
    "inbound": "Take one mail on stdin, as a mail server's pipe delivers it",
    "sendtestemail": "Send a mail, to check the set-up",
    "doctor": "Check the database, the broker, the workers and mail",
    "backup": "Write the whole site to one file",
    "restore": "Read the whole site from a backup",
    "version": "Print Triapon's version",
}
# These may be the first thing that runs on a new machine.
_NEED_THE_DATABASE = ("adduser", "puzzles")
# With a mistyped data folder, these would work on a new site, or with a new secret key.
_NEED_A_SITE = ("backup", "inbound")


def _usage() -> str:
    lines = (f"  {name:<14} {about}" for name, about in _COMMANDS.items())
    closing = "`triapon COMMAND --help` says more. Django's own commands work too: see `triapon help`."
    return "\n".join(["usage: triapon COMMAND …", "", *lines, "", closing])


def _require_site() -> None:
    """Before the settings are read, since they make what is missing."""
    folder = datadir.location()
    needs = {"secret_key": "SECRET_KEY", "triapon.sqlite3": "DATABASE_URL"}
    for file, instead in needs.items():
        if not environment.text(instead) and not (folder / file).exists():
            raise ImproperlyConfigured(
                f"there is no site in {folder}, which has no {file}: check TRIAPON_DATA_DIR and {instead}"
            )


def _run(command: str, arguments: list[str]) -> None:
    if command in ("-h", "--help"):
        print(_usage())
    elif command in ("version", "--version"):
        print(version("triapon"))
    elif command in launch.ABOUT:
        launch.launch(command, arguments)
    elif command == "engine" and arguments:
        print("usage: triapon engine\nReads `perft DEPTH POSITION` and `go SECONDS POSITION` on stdin.")
    elif command == "engine":
        datadir.keep_compiled_code()
        lines = (line.decode(errors="replace") for line in sys.stdin.buffer)
        import_module("games.search.protocol").serve(lines, sys.stdout)
    elif command == "tune":
        datadir.keep_compiled_code()
        import_module("games.search.tuning").main(arguments)
    else:
        wants_help = bool({"-h", "--help"} & set(arguments))
        if command in _NEED_A_SITE and not wants_help:
            _require_site()
        django.setup()
        if command in _NEED_THE_DATABASE and not wants_help:
            preparation = import_module("triapon_site.processes.preparation")
            preparation.refuse_to_upgrade_running_site()
            preparation.prepare(with_puzzles=command != "adduser")
        execute_from_command_line(["triapon", command, *arguments])


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "triapon_site.settings")
    command, *arguments = sys.argv[1:] or ["--help"]
    try:
        _run(command, arguments)
    except ImproperlyConfigured as error:
        print(f"triapon: {error}", file=sys.stderr)
        # A mail server keeps the mail and tries again only if it is told that the fault may pass.
        sys.exit(os.EX_TEMPFAIL if command == "inbound" else 1)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader has had enough, as in `triapon puzzles export | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
