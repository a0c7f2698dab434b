"""A real OpenSSH server on 127.0.0.1, with throwaway keys."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from tests.helpers.installs import run
from tests.helpers.support import needs

SSHD = shutil.which("sshd", path=os.environ["PATH"] + ":/usr/sbin")


@contextmanager
def ssh_server(folder, settings, **environment):
    """Gives the client's command line. It logs in with the key `user` of the folder."""
    needs(SSHD and shutil.which("ssh"), "OpenSSH is not installed (Debian: openssh-server)")
    needs(os.getuid() or os.path.isdir("/run/sshd"), "sshd as root needs the directory /run/sshd")
    for key in ("host", "user"):
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    (folder / "sshd_config").write_text(f"""
        ListenAddress 127.0.0.1:{port}
        HostKey {folder}/host
        AuthenticationMethods publickey
        PidFile none
        StrictModes no
        PermitUserRC no
        {settings}
    """)
    (folder / "known").write_text(f"[127.0.0.1]:{port} " + (folder / "host.pub").read_text())
    (folder / "ssh_config").write_text(f"""
        HostName 127.0.0.1
        Port {port}
        IdentityFile {folder}/user
        IdentityAgent none
        UserKnownHostsFile {folder}/known
        BatchMode yes
        LogLevel ERROR
    """)
    log = folder / "log"
    log.touch()
    line = [SSHD, "-D", "-f", folder / "sshd_config", "-E", log]
    with subprocess.Popen(line, env={**os.environ, **environment}) as server:
        try:
            while "listening" not in log.read_text():
                assert server.poll() is None, log.read_text()
                time.sleep(0.01)
            yield ["ssh", "-F", str(folder / "ssh_config"), "host"]
        finally:
            server.terminate()
