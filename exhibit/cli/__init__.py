"""The `theseus` command. Each subcommand is a module here, imported only when it is called."""

import errno
import logging
import os
import signal
import sys
from importlib import import_module
from io import TextIOWrapper

import click

from exhibit.cli import options
from exhibit.files.errors import BadInput
from exhibit.host.ending import ENDING

CLOSED_PIPE = 141  # the status that SIGPIPE gives
COMMANDS = (
    "run",
    "solve",
    "present",
    "compare",
    "generate",
    "strategies",
    "play",
    "claims",
    "reader",
    "check",
    "content",
    "print",
    "report",
    "soak",
    "bench",
    "drawings",
    "circuit",
)


class Theseus(options.StrictGroup):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """The settings and the data folder may come before the command. With no command, it is `run`."""
        early: list[str] = []
        while args and args[0].partition("=")[0] in ("--config", "--data"):
            taken = 1 if "=" in args[0] else 2
            early, args = early + args[:taken], args[taken:]
        if not args or (args[0].startswith("-") and (early or args[0] not in ("-h", "--help", "--version"))):
            args = ["run", *args]
        return super().parse_args(ctx, [args[0], *early, *args[1:]])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # click would exit with 1, which means that the answer is no
            _drop_output()
            sys.exit(CLOSED_PIPE)


def _drop_output() -> None:
    """Or else Python would try again to write it as it leaves, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


@click.group(cls=Theseus, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="theseus-exhibit")
def theseus() -> None:
    """Shannon's maze-solving machine, as a museum exhibit.

    Exit status: 0 done, 1 the answer is no, 2 bad input.
    """


def main(args: list[str] | None = None) -> None:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on our small matrices, threads only wait
    logging.basicConfig(format="theseus: %(message)s")
    ENDING.listen()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="replace")
    try:
        sys.exit(theseus(args, "theseus", standalone_mode=False))
    except (BadInput, click.UsageError) as error:
        message = error.format_message() if isinstance(error, click.UsageError) else str(error)
        click.echo(f"theseus: {' '.join(message.splitlines())}", err=True)
        sys.exit(2)
    except OSError as error:
        if not error.filename:
            if error.errno != errno.ENOSPC:
                raise
            _drop_output()
        click.echo(f"theseus: {error.filename or 'standard output'}: {error.strerror}", err=True)
        sys.exit(2)
    except click.Abort:
        sys.exit(128 + signal.SIGINT)
    finally:
        if ENDING.status:  # a reader that has stopped reading must not keep us
            _drop_output()
