"""Fills the tests' cache of compiled code, so that tests which run side by side need not each compile it."""

import os
from functools import partial
from importlib import import_module

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from triapon_site.processes.supervisor import run_apart

    modules = ("games.search.searcher", "games.search.prover.proof")
    run_apart({name: partial(import_module, name) for name in modules})
