"""A real shell on a pseudo-terminal, in which a test presses Tab."""

import os
import pty
import select
import subprocess
import termios
from contextlib import contextmanager

PATIENCE = 60  # seconds, after which the shell is taken to hang
END = b"<END>"
# Makes Ctrl-T print the line as it stands, and clear it. The marks are split so that no echo of this holds them.
SET_UP = {
    "bash": r"""bind -x '"\C-t": printf "<%s>%s<%s>" LINE "$READLINE_LINE" END; READLINE_LINE='""",
    "zsh": r"""show() { printf '<%s>%s<%s>' LINE "$BUFFER" END; BUFFER= }; zle -N show; bindkey '^T' show""",
    "fish": r"""bind \ct 'printf "<%s>%s<%s>" LINE (commandline) END; commandline ""'""",
}


class Terminal:
    def __init__(self, shell, descriptor):
        self.shell, self.descriptor, self.screen = shell, descriptor, ""

    def press(self, keys):
        """Types the keys, and returns the command line as they leave it. `screen` then has all that was shown."""
        os.write(self.descriptor, f"{keys}\x14".encode())
        self.screen = self.read_until(END)
        return self.screen.rpartition("<LINE>")[2].partition(END.decode())[0]

    def read_until(self, mark):
        shown = b""
        while mark not in shown:
            assert select.select([self.descriptor], [], [], PATIENCE)[0], shown
            shown += os.read(self.descriptor, 65536)
        return shown.decode(errors="replace")


@contextmanager
def terminal_with(shell, folder, environment):
    """Starts an interactive shell, which reads the start-up files of the environment's HOME."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (100, 200))
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen(["setsid", "--ctty", shell, "-i"], cwd=folder, env=environment, **streams)
    try:
        terminal = Terminal(shell, ours)
        os.write(ours, f"{SET_UP[shell]}; printf '<%s>' READY\n".encode())
        terminal.read_until(b"<READY>")
        yield terminal
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
