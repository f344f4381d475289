"""The manual is held to the product: its links, commands, settings, script steps and the source files that it names."""

import re
import shlex
import tomllib
from pathlib import Path

import click
import pytest

from exhibit.cli import COMMANDS, theseus
from exhibit.host.settings import load
from exhibit.lab import reference, script

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    *sorted(page for top in (DOCS, ROOT / "fabrication") for page in top.rglob("*.md")),
]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)```", re.DOTALL | re.MULTILINE)


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def blocks(page, language):
    return [text for kind, text in BLOCK.findall(page.read_text(encoding="utf-8")) if kind == language]


def quoted(page):
    return re.findall(r"`([^`]+)`", prose(page))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', prose(page)):
        name, _, anchor = link.partition("#")
        yield link, (page.parent / (name or page.name)).resolve(), anchor


def broken_links(page):
    return [
        link
        for link, target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


@each_page
def test_every_link_and_anchor_resolves(page):
    assert not broken_links(page)


def test_a_missing_page_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text('## Stage 1: `go`\n[a](#stage-1-go) [b](page.md#stage-2) <img src="gone.svg">')
    assert broken_links(page) == ["page.md#stage-2", "gone.svg"]


def test_every_page_is_within_three_links_of_the_readme():
    reached = {PAGES[0]}
    for _ in range(3):
        reached |= {target for page in reached for _, target, _ in links(page) if target in PAGES}
    assert reached == set(PAGES)


def command_lines(page, start):
    """The words after `start`, wherever the page shows a command that begins so."""
    lines = [*quoted(page), *(line for block in blocks(page, "sh") for line in block.splitlines())]
    found = (re.match(rf"(?:sudo )?(?:{start})(?: (.*?))?(?: (?:>|&&).*)?$", line) for line in lines)
    return [shlex.split(match[1] or "", comments=True) for match in found if match]


def options_of(command):
    return {name: option for option in command.params for name in option.opts if name.startswith("--")}


def command_of(words):
    """The command that these words name, and the words that are left."""
    command = theseus
    if words and words[0].startswith("--"):
        words = ["run", *words]
    while words and isinstance(command, click.Group):
        command, words = command.get_command(click.Context(command), words[0]), words[1:]
    return command, words


def mistakes(words):
    """A word in capitals stands for any value."""
    command, words = command_of(words)
    if not command:
        return ["no such command"]
    options, found = options_of(command), []
    for word, value in zip(words, [*words[1:], "ANY"], strict=False):
        if word.startswith("--"):
            if word not in options:
                found.append(word)
            elif isinstance(kind := options[word].type, click.Choice) and not value.isupper():
                found += [value] * (value not in kind.choices)
    return found


@each_page
def test_every_command_has_the_options_and_choices_that_are_shown(page):
    for words in command_lines(page, r"theseus|\./setup\.sh run"):
        assert not mistakes(words), words


def test_a_wrong_command_option_or_choice_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "`theseus content chek DIR` and `theseus --data DIR`\n```sh\n"
        "./setup.sh run solve MAZE --machine mouse --run 3 --json > out  # --remark\n```"
    )
    lines = command_lines(page, r"theseus|\./setup\.sh run")
    assert list(map(mistakes, lines)) == [["no such command"], [], ["mouse", "--run"]]


def installer_options():
    return set(re.findall(r"^  (--[a-z-]+)", (ROOT / "systemd/install.sh").read_text("utf-8"), re.MULTILINE))


@each_page
def test_the_installer_has_the_options_that_are_shown(page):
    shown = {word for words in command_lines(page, r"\./setup\.sh install") for word in words}
    assert {word for word in shown if word.startswith("--")} <= installer_options()


@pytest.mark.parametrize(
    ("page", "command"),
    [
        ("curator/print.md", "print"),
        ("curator/report.md", "report"),
        ("programmer/solve.md", "solve"),
        ("programmer/soak.md", "soak"),
        ("teacher/comparing.md", "compare"),
        ("teacher/mazes.md", "generate"),
        ("teacher/presenting.md", "present"),
    ],
)
def test_a_commands_own_page_has_its_options_and_no_other(page, command):
    options = set(options_of(command_of([command])[0]))
    alone = {text.split()[0] for text in quoted(DOCS / page) if text.startswith("--")}
    in_examples = {word for words in command_lines(DOCS / page, f"theseus {command}") for word in words}
    assert alone <= options <= alone | in_examples | {"--config", "--data"}


def test_every_command_and_option_of_the_installer_is_listed():
    listed = {words[0] for words in command_lines(DOCS / "programmer/commands.md", "theseus") if words}
    assert listed == set(COMMANDS)
    assert {text.split()[0] for text in quoted(DOCS / "technician/install.md")} >= installer_options()


def test_every_step_of_a_script_is_shown_as_it_is_written():
    page = DOCS / "programmer/scripts.md"
    rows = re.findall(r"^\| (`.*?) \|", prose(page).partition("\n## ")[0], re.MULTILINE)
    steps = [step for row in rows for step in re.findall(r"`(.*?)`", row)]
    assert {step.split()[0] for step in steps} == set(script.FORMS)
    script.parse("\n".join(steps).replace("FILE", "01.txt"), ROOT / "assets/mazes/script", ROOT, print)


@each_page
def test_the_settings_that_are_shown_are_accepted(page, tmp_path):
    settings = {table: {name for name, *_ in rows} for table, _, rows in reference.tables()}
    text = prose(page)
    named = [
        *re.findall(r"`\[([\w.]+)\] (\w+)", text),
        *((table, name) for name, table in re.findall(r"`(\w+)[^`]*` under\s+`\[([\w.]+)\]`", text)),
    ]
    assert not [(table, name) for table, name in named if name not in settings[table]]
    for block in blocks(page, "toml"):
        if tomllib.loads(block).keys() & settings.keys():  # the others are a curator's files
            (tmp_path / "settings.toml").write_text(block, encoding="utf-8")
            load(tmp_path / "settings.toml")


@each_page
def test_the_source_files_and_modules_that_are_named_exist(page):
    paths = [
        text for text in quoted(page) if re.fullmatch(r"(\w+/)+\w+\.(py|sh)|(exhibit|tests)(/\w+)+", text)
    ]
    paths += [name.replace(".", "/") + ".py" for name, *_ in command_lines(page, "python -m")]
    places = [ROOT / top for top in (".", "exhibit")]
    missing = [
        path
        for path in paths
        if not any((top / name).exists() for top in places for name in (path, path[:-3] + "/__main__.py"))
    ]
    assert not missing


def test_the_classes_and_files_on_the_architecture_page_exist():
    files = [file for top in ("exhibit", "hardware") for file in (ROOT / top).rglob("*.py")]
    source = "".join(file.read_text("utf-8") for file in files)
    defined = {*re.findall(r"^class (\w+)", source, re.MULTILINE), *(file.name for file in files)}
    named = quoted(DOCS / "programmer/architecture.md")
    assert {text for text in named if re.fullmatch(r"[A-Z][a-z]\w+|\w+\.py", text)} <= defined
