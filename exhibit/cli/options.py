"""Options that several commands share, and the rules that all options follow."""

import math
from collections import Counter
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from exhibit.files.errors import BadInput

KIOSK_SETTINGS = Path("/etc/theseus/settings.toml")
KIOSK_DATA = Path("/var/lib/theseus")

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, readable=False, path_type=Path)  # the exhibit starts even if shut out


class Whole(click.types.IntParamType):
    """A whole number. Click's own would complain of an "integer range"."""

    name = "number"

    def __init__(self, least: float = -math.inf, most: float = math.inf) -> None:
        self._least, self._most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with suppress(ValueError):
            if self._least <= int(value) <= self._most:
                return int(value)
        limits = f"from {self._least} " + (f"to {self._most}" if self._most < math.inf else "up")
        advice = limits if self._least > -math.inf else "such as 7"
        raise click.BadParameter(f"{str(value)[:40]!r} is not a whole number {advice}", ctx, param)


class StrictGroup(click.Group):
    """Refuses an option that is given twice, of which click would keep only the last."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.NoSuchOption as error:  # click counts the dashes, and so finds --bogus like --runs
            names = [name.lstrip("-") for name in error.possibilities or ()]
            near = get_close_matches(error.option_name.lstrip("-"), names, n=1, cutoff=0.75)
            advice = f"did you mean --{near[0]}?" if near else "--help lists them"
            raise click.UsageError(f"{error.option_name}: no such option; {advice}") from None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in (names := self.list_commands(ctx)):
            raise click.UsageError(f"{args[0]}: no such command; choose from {', '.join(names)}")
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            parser = command.make_parser(click.Context(command, ctx, resilient_parsing=True))
            given: Counter[str] = ctx.meta.setdefault("options given", Counter())  # also before a subcommand
            for option in parser.parse_args(list(rest))[2]:
                if isinstance(option, click.Option) and not (option.multiple or option.is_flag):
                    given[option.opts[0]] += 1
                    if given[option.opts[0]] > 1:
                        raise click.UsageError(f"{option.opts[0]} is given twice, but takes only one value")
        return name, command, rest


def check_picture(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Refuse a bad name before the work is done, and before a file of another kind is overwritten."""
    if path and path.suffix.lower() not in (".png", ".svg"):
        raise BadInput(
            f"{path}: {option.opts[0]} writes a PNG or an SVG, so the name must end in .png or .svg"
        )
    if path and not path.parent.is_dir():
        raise BadInput(f"{path}: there is no folder {path.parent}")
    return path


picture = partial(click.option, type=FILE, callback=check_picture)
config = click.option(
    "--config",
    type=click.Path(readable=False, path_type=Path),  # refused when it is read, so that a kiosk can show why
    metavar="FILE",
    default=lambda: KIOSK_SETTINGS if KIOSK_SETTINGS.exists() else None,
    help="The settings, in TOML. Default: the installed exhibit's, if there is one.",
)
data = click.option(
    "--data",
    type=FOLDER,
    default=lambda: KIOSK_DATA if KIOSK_SETTINGS.exists() else user_data_path("theseus"),
    help="Where records and what was taught are kept. Default: the installed exhibit's, or else your own.",
)
light = click.option("--light", is_flag=True, help="Draw dark on white, for print.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed = click.option(
    "--seed", type=Whole(), default=0, show_default=True, help="Fixes everything left to luck."
)
