"""Runs yahtz without root's power to ignore permissions."""

import os
import sys

from tests.helpers.support import spawn

NOBODY = 65534
# Python itself may lie where nobody cannot read it, so everything is imported first.
AS_NOBODY = f"""
import encodings.utf_8_sig
import fcntl, glob, importlib, json, locale, os, pkgutil, sys, unicodedata, yahtz
for module in pkgutil.walk_packages(yahtz.__path__, "yahtz."):
    if not module.name.endswith((".photos", ".windows")):
        importlib.import_module(module.name)
if os.getuid() == 0:
    os.setgroups([])
    os.setgid({NOBODY})
    os.setuid({NOBODY})
del sys.argv[0]
yahtz.__main__.main()
"""


def play_as_user(script, executable, home, *arguments):
    """Plays as if `executable` had been started by a user with this home directory."""
    environment = {**os.environ, "HOME": str(home)}
    del environment["YAHTZ_HOME"]
    program = [sys.executable, "-c", AS_NOBODY, executable]
    return spawn(script, *arguments, program=program, env=environment, cwd="/")
