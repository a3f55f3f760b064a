"""A site on servers of its own, and the ways in which the run harms it. It touches only what it started."""

import contextlib
import tempfile
import time

import psutil

from tests.support.servers import Postgres, Redis, Smtp, new_database
from tests.support.site import Site

ROLES = [("worker", "default"), ("worker", "default"), ("worker", "bots"), ("scheduler",), ("scheduler",)]


class Stage(contextlib.ExitStack):
    """`embedded` runs `serve` on SQLite. Otherwise each process runs alone, with two schedulers."""

    def __init__(self, *, embedded, sweep):
        super().__init__()
        self.embedded = embedded
        self.site = self.enter_context(Site(self.enter_context(tempfile.TemporaryDirectory())))
        self.smtp = self.enter_context(Smtp())
        self.site.env |= {"EMAIL_URL": self.smtp.url, "DATABASE_URL": "", "REDIS_URL": ""}
        self.site.env["TRIAPON_TURN_MAIL_DELAY_SECONDS"] = "2"
        self.site.env["TRIAPON_SWEEP_SECONDS"] = "1" if sweep else "1000000"
        if not embedded:
            self.postgres = self.enter_context(Postgres(is_durable=True))
            self.redis = self.enter_context(Redis())
            self.site.env |= {"DATABASE_URL": new_database(self.postgres.url), "REDIS_URL": self.redis.url}
        self.callback(self.site.kill)
        self.workers = []

    def open(self):
        self.web = self.site.start("serve" if self.embedded else "web")
        if not self.embedded:
            self.workers = [self.site.spawn(*role) for role in ROLES]

    def harms(self):
        if self.embedded:
            return [self.kill_web, self.kill_a_child, self.empty_broker, self.refuse_mail]
        servers = [self.stop_redis, self.restart_postgres, self.refuse_mail]
        return [self.kill_web, self.kill_workers, self.kill_schedulers, self.empty_broker, *servers]

    def kill_web(self, rng, wait):
        self.site.kill(self.web)
        self.web = self.site.start("serve" if self.embedded else "web")

    def kill_a_child(self, rng, wait):
        with contextlib.suppress(psutil.NoSuchProcess):
            rng.choice(psutil.Process(self.web.pid).children(recursive=True)).kill()

    def _restart(self, command):
        for at, role in enumerate(ROLES):
            if role[0] == command:
                self.site.kill(self.workers[at])
                self.workers[at] = self.site.spawn(*role)

    def kill_workers(self, rng, wait):
        self._restart("worker")

    def kill_schedulers(self, rng, wait):
        self._restart("scheduler")

    def empty_broker(self, rng, wait):
        self.site.empty_broker()

    def stop_redis(self, rng, wait):
        self.redis.stop()
        wait("moves to be accepted while Redis is down")
        self.redis.start()

    def restart_postgres(self, rng, wait):
        self.postgres.stop()
        time.sleep(rng.random())
        self.postgres.start()

    def refuse_mail(self, rng, wait):
        self.smtp.refuse = lambda address: "451 Try again later"
        time.sleep(3)
        self.smtp.refuse = lambda address: None

    def revive(self):
        """As systemd would: a process that starts while the database is away gives up."""
        for at, role in enumerate(ROLES if self.workers else []):
            if self.workers[at].poll() is not None:
                self.site.kill(self.workers[at])
                self.workers[at] = self.site.spawn(*role)

    def lose_tasks_of(self, action):
        """Do `action` while no worker runs, and lose whatever it has queued."""
        self.site.kill()
        self.site.start("web")
        found = action()
        self.site.kill()
        self.site.empty_broker()
        self.open()
        return found
