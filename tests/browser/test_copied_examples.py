"""What a copy button gives shows the page's result, at Python's prompt and saved as a file.

The prompt is this Python's, and also that of the one which `NEWEST_PYTHON` names.
"""

import ast
import codeop
import doctest
import os
import re
import subprocess
import sys

import pytest

from tests.browser import manual

pytestmark = pytest.mark.browser

PYTHONS = [sys.executable, *filter(None, [os.environ.get("NEWEST_PYTHON")])]
# These are only compiled, since they need Numba or play for a while. tests/test_docs.py runs them.
HEAVY = re.compile(r"\b(fast|adapters|run_match|playtest|check_game|playthroughs)\b|^\"\"\"A web")
EXAMPLES = ":is(.language-python, .language-pycon):not(.doc-signature)"
COPY_EACH = """async blocks => {
    const found = [];
    for (const block of blocks) {
        block.querySelector("button[data-md-type=copy]").click();
        found.push([block.querySelector("code").textContent, await navigator.clipboard.readText()]);
    }
    return found;
}"""
MARK_PASTES, START_OF_PASTE, END_OF_PASTE = "\x1b[?2004h", "\x1b[200~", "\x1b[201~"


@pytest.fixture(scope="module")
def pages(browser, site, site_folder):
    """For each page with examples, what each shows and what its button copies."""
    found = {}
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        for address in manual.pages(site_folder):
            page.goto(f"{site}{address}/")
            found[address] = page.eval_on_selector_all(EXAMPLES, COPY_EACH)
    assert sum(map(len, found.values())) > 90
    return found


def light_examples(blocks):
    """Yield what each example that is not heavy copies, and the output that it shows."""
    for shown, copied in blocks:
        if not HEAVY.search(shown):
            steps = doctest.DocTestParser().get_examples(shown)
            results = (s.exc_msg.partition(": ")[2] if s.exc_msg else s.want for s in steps)
            yield copied, "".join(results)


def assert_shown(results, output, address):
    """A block without prompts may print too, though its page does not show what."""
    lines = iter(output.splitlines())
    assert [line for line in results.splitlines() if line not in lines] == [], address


def test_saved_alone_as_a_file(pages, tmp_path):
    for address, blocks in pages.items():
        for copied, results in light_examples(blocks):
            (tmp_path / "example.py").write_text(copied, encoding="utf-8")
            done = subprocess.run(
                [sys.executable, "example.py"], cwd=tmp_path, capture_output=True, text=True
            )
            assert done.stderr == "", f"{address}: {copied}"
            assert_shown(results, done.stdout, address)


def wait_for_quiet(prompt):
    import pexpect

    while prompt.expect([r"(?s).+", pexpect.TIMEOUT, pexpect.EOF], timeout=0.05) == 0:
        pass


def paste(prompt, text, is_marked):
    """Paste as a terminal does, and press Enter once. Newer prompts ask it to mark a paste."""
    import pexpect

    wait_for_quiet(prompt)
    typed = text.replace("\n", "\r")
    if not is_marked:
        prompt.send(f"{typed}\r")
        return
    prompt.send(f"{START_OF_PASTE}{typed}{END_OF_PASTE}")
    prompt.expect(r"\w\x1b")  # Enter is a key of its own only once the paste has been shown.
    wait_for_quiet(prompt)
    prompt.send("\r")
    prompt.expect_exact([MARK_PASTES, pexpect.EOF])


@pytest.mark.parametrize("python", PYTHONS)
def test_pasted_at_a_prompt(pages, tmp_path, python):
    import pexpect

    env = os.environ | {"TERM": "xterm", "HOME": str(tmp_path)}
    # The terminal echoes what is pasted, so what is printed goes to a file.
    output = "print = __import__('functools').partial(print, file=open('out', 'w'), flush=True)"
    end = "__import__('os')._exit(hasattr(__import__('sys'), 'last_value'))"
    for address, blocks in pages.items():
        if not (examples := list(light_examples(blocks))):
            continue
        copies, results = zip(*examples, strict=True)
        prompt = pexpect.spawn(python, cwd=tmp_path, env=env, encoding="utf-8", maxread=100_000)
        prompt.delaybeforesend = None
        prompt.expect(">>> ")
        is_marked = MARK_PASTES in prompt.before
        for text in [output, *copies, end]:
            paste(prompt, text, is_marked)
        prompt.expect(pexpect.EOF)
        prompt.close()
        assert prompt.exitstatus == 0, f"{address}: {prompt.before[-2000:]}"
        assert_shown("".join(results), (tmp_path / "out").read_text(encoding="utf-8"), address)


def test_every_example_compiles_line_by_line_and_keeps_its_meaning(pages):
    for shown, copied in (block for blocks in pages.values() for block in blocks):
        typed = []
        for line in [*copied.split("\n"), ""]:
            typed.append(line)
            if codeop.compile_command("\n".join(typed)):
                typed.clear()
        assert typed == [], copied
        if not shown.startswith(">>> "):
            assert ast.dump(ast.parse(copied)) == ast.dump(ast.parse(shown))
