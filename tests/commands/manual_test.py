"""The manual's links lead somewhere, it names every command, and it stays short."""
import pathlib
import re

import pytest

ROOT = pathlib.Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
MOST_WORDS = 25_000


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors_of(page):
    """GitHub drops a heading's punctuation, and joins its words with hyphens."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """Each local link's file and anchor."""
    for link in re.findall(r"\]\(([^):]+)\)", prose_of(page)):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def commands_of(program, *parents):
    listing = program(*parents, "--help").stdout.partition("Subcommands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"^  (\S+)", listing, re.M):
        yield " ".join([*parents, name])
        yield from commands_of(program, *parents, name)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_anchor_resolves(page):
    broken = [f"{target}#{anchor}" for target, anchor in links_of(page)
              if not target.exists() or (anchor and anchor not in anchors_of(target))]
    assert broken == []


def test_the_readme_links_to_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links_of(PAGES[0])}


@pytest.mark.parametrize("program, page", [("soctwin", "commands.md"), ("bridge", "bridge.md")])
def test_every_command_is_in_the_reference(request, program, page):
    commands = list(commands_of(request.getfixturevalue(program)))
    text = " ".join((ROOT / "docs/reference" / page).read_text().split())
    assert len(commands) >= 10
    assert [command for command in commands if f"`{command}`" not in text] == []


def test_the_manual_stays_short():
    assert sum(len(page.read_text().split()) for page in PAGES) <= MOST_WORDS
