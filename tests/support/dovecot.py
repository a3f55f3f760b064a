"""A throwaway IMAP server on loopback, with one mailbox."""

import grp
import imaplib
import os
import pwd
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote

from tests.support.servers import free_port, is_listening, wait_for

PROGRAM = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
USER, PASSWORD = "play@example.org", "se/cr@t"

# In the syntax of Dovecot 2.3.
_CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = no
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
auth_failure_delay = 0
service anvil {{
  chroot =
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
}}
mail_location = maildir:{folder}/mail
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail
}}
"""


class Dovecot:
    def __enter__(self):
        self.port, self.folder = free_port(), Path(tempfile.mkdtemp(prefix="triapon-imap-"))
        self.url = f"imap://{quote(USER, safe='')}:{quote(PASSWORD, safe='')}@127.0.0.1:{self.port}"
        # Dovecot will not read mail as root.
        owner = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        os.chown(self.folder, owner.pw_uid, owner.pw_gid)
        names = {"user": owner.pw_name, "group": grp.getgrgid(owner.pw_gid).gr_name, "password": PASSWORD}
        config = self.folder / "dovecot.conf"
        config.write_text(_CONFIG.format(folder=self.folder, port=self.port, **names))
        self.process = subprocess.Popen([PROGRAM, "-F", "-c", config])
        wait_for(lambda: is_listening(self.port) or self.process.poll() is not None, "Dovecot")
        assert self.process.poll() is None
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _client(self):
        client = imaplib.IMAP4("127.0.0.1", self.port, timeout=60)
        client.login(USER, PASSWORD)
        return client

    def deliver(self, *raws):
        with self._client() as client:
            for raw in raws:
                assert client.append("INBOX", None, None, raw)[0] == "OK"

    def count(self, criterion):
        with self._client() as client:
            client.select("INBOX")
            return len(client.search(None, criterion)[1][0].split())

    def flag(self, change, flags):
        """Of every mail, as a mail program does."""
        with self._client() as client:
            client.select("INBOX")
            assert client.store("1:*", change, f"({flags})")[0] == "OK"

    def renumber(self):
        """Give the mailbox another UIDVALIDITY."""
        doveadm = shutil.which("doveadm", path=f"{os.environ['PATH']}:/usr/sbin")
        command = ["mailbox", "update", "-u", USER, "--uid-validity", "7", "INBOX"]
        subprocess.run([doveadm, "-c", self.folder / "dovecot.conf", *command], check=True)
