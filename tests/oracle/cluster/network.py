"""The sandbox's addresses and host names."""

import socket
import subprocess
from pathlib import Path

from oracle.trial import OUTSIDE_HOST

SERVICE_RANGE = "10.96.0.0/24"
POD_RANGE = "10.244.0.0/24"
NODE_ADDRESS = "10.244.0.254"
OUTSIDE_ADDRESS = "10.244.0.253"


def pod_address(index):
    return f"10.244.0.{index + 1}"


def set_up(folder):
    """Makes every cluster address local, so that a port with no listener refuses connections."""
    if _loopback_is_up():
        raise RuntimeError("the cluster runs only in a new network namespace")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    for addresses in (SERVICE_RANGE, POD_RANGE):
        subprocess.run(["ip", "route", "add", "local", addresses, "dev", "lo"], check=True)
    # Like a control plane node, this one does not use the cluster's DNS.
    _cover(folder, "/etc/hosts", f"127.0.0.1 localhost {socket.gethostname()}\n{OUTSIDE_ADDRESS} {OUTSIDE_HOST}\n")
    _cover(folder, "/etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files\n")


def _loopback_is_up():
    return bool(subprocess.check_output(["ip", "link", "show", "dev", "lo", "up"]).strip())


def _cover(folder, path, text):
    """Seen only in the sandbox's mount namespace."""
    own = folder / Path(path).name
    own.write_text(text)
    subprocess.run(["mount", "--bind", own, path], check=True)
