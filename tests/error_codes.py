"""The codes that the errors page lists."""

import re

from tests.helpers import ROOT


def documented_codes():
    page = (ROOT / "docs" / "errors.md").read_text(encoding="utf-8")
    return re.findall(r"^### (.+)$", page, re.MULTILINE)
