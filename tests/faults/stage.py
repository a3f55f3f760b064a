"""A site on servers of its own, and the faults that the run injects. It touches only what it started."""

import contextlib
import os
import socket
import subprocess
import tempfile
import time

import psutil
import psycopg

from tests.support import dovecot
from tests.support.servers import PgBouncer, Postgres, Redis, Smtp, new_database
from tests.support.site import Site

ROLES = [("worker", "default"), ("worker", "default"), ("worker", "bots"), ("scheduler",), ("scheduler",)]


class Stage(contextlib.ExitStack):
    """`embedded` runs `serve` on SQLite. Otherwise each process runs alone, behind PgBouncer."""

    def __init__(self, *, embedded, sweep):
        super().__init__()
        self.embedded, self.has_small_disk = embedded, False
        self.site = self.enter_context(Site(self.enter_context(tempfile.TemporaryDirectory())))
        self.smtp = self.enter_context(Smtp())
        self.site.env |= {"EMAIL_URL": self.smtp.url, "DATABASE_URL": "", "REDIS_URL": ""}
        self.site.env["TRIAPON_TURN_MAIL_DELAY_SECONDS"] = "2"
        self.site.env["TRIAPON_SWEEP_SECONDS"] = "1" if sweep else "1000000"
        self.mailbox = self.enter_context(dovecot.Dovecot()) if dovecot.PROGRAM and sweep else None
        if self.mailbox:
            self.site.env |= {
                "TRIAPON_IMAP_URL": self.mailbox.url,
                "TRIAPON_REPLY_ADDRESS": "play@example.org",
            }
        if not embedded:
            self.postgres = self.enter_context(Postgres(is_durable=True))
            self.database_url = new_database(self.postgres.url)
            self.pooler = self.enter_context(PgBouncer(self.database_url))
            self.redis = self.enter_context(Redis())
            self.site.env |= {"DATABASE_URL": self.pooler.url, "REDIS_URL": self.redis.url}
            self._mount_small_disk()
        self.callback(self.site.kill)
        self.workers = []

    def _mount_small_disk(self):
        """Only root may."""
        (folder := self.site.folder / "data").mkdir()
        command = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder]
        if os.geteuid() == 0 and subprocess.run(command).returncode == 0:
            self.has_small_disk = True
            self.callback(subprocess.run, ["umount", "--lazy", folder], check=True)

    def open(self):
        self.web = self.site.start("serve" if self.embedded else "web")
        if not self.embedded:
            self.workers = [self.site.spawn(*role) for role in ROLES]

    def faults(self, repeat):
        """Those that start no Triapon process are quick, and come `repeat` times."""
        slow = [self.kill_web, self.run_web_alone, self.back_up_and_try_to_restore]
        quick = [self.empty_broker, self.stall_uploads, self.refuse_mail, self.exceed_mail_quota]
        quick += [self.stop_mailbox] if self.mailbox else []
        if self.embedded:
            slow += [self.kill_a_child]
        else:
            slow += [self.kill_workers, self.kill_schedulers]
            quick += [self.stop_redis, self.restart_postgres, self.restart_pooler, self.hold_a_lock]
            quick += [self.fill_disk] if self.has_small_disk else []
        return slow + quick * repeat

    def kill_web(self, rng, wait):
        self.site.kill(self.web)
        self.web = self.site.start("serve" if self.embedded else "web")

    def run_web_alone(self, rng, wait):
        self.site.kill()
        self.web = self.site.start("web")
        time.sleep(rng.random())
        if self.embedded:
            self.kill_web(rng, wait)
        else:
            self.workers = [self.site.spawn(*role) for role in ROLES]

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

    def restart_pooler(self, rng, wait):
        self.pooler.stop()
        self.pooler.start()

    def hold_a_lock(self, rng, wait):
        """On the game that the sweep would look at first."""
        with psycopg.connect(self.database_url) as database:
            first = "ORDER BY least(bot_due_at, remind_at) LIMIT 1"
            database.execute(f"SELECT id FROM play_game WHERE status = 'active' {first} FOR UPDATE")
            wait("moves in other games while one is locked")

    def fill_disk(self, rng, wait):
        filler = self.site.folder / "data" / "filler"
        with contextlib.suppress(OSError):
            filler.write_bytes(bytes(8 << 20))
        wait("moves to be accepted while the data folder is full")
        filler.unlink()

    def stall_uploads(self, rng, wait):
        with contextlib.ExitStack() as stalled:
            for _ in range(40):
                upload = stalled.enter_context(socket.create_connection(("127.0.0.1", self.site.port)))
                upload.sendall(
                    b"POST /api/v1/tokens HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"
                )
            wait("moves to be accepted while uploads stall")

    def refuse_mail(self, rng, wait):
        self.smtp.refuse = lambda address: "451 Try again later"
        time.sleep(1.5)
        self.smtp.refuse = lambda address: None

    def exceed_mail_quota(self, rng, wait):
        self.smtp.data_refusal = "550 5.4.5 Daily user sending limit exceeded"
        time.sleep(1.5)
        self.smtp.data_refusal = None

    def stop_mailbox(self, rng, wait):
        process = self.mailbox.process
        process.terminate()
        process.wait()
        wait("moves to be accepted while the mailbox is away")
        self.mailbox.process = subprocess.Popen(process.args)

    def back_up_and_try_to_restore(self, rng, wait):
        done = self.site.run("backup", "site.backup")
        assert done.returncode == 0, done.stderr
        assert "the site is running" in self.site.run("restore", "--force", "site.backup").stderr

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
