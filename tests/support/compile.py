"""Fills the tests' cache of compiled code, so that tests which run side by side need not each compile it."""

import os

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from games.search import bot
    from tests.puzzles import examples

    bot.warm_up()
    examples.proved(examples.CAPTURE)
