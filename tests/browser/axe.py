"""Runs axe-core on a part of a page."""


def axe_faults(page, node_modules, selector):
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=node_modules / "axe-core" / "axe.min.js")
    found = page.evaluate("selector => axe.run(selector)", selector)["violations"]
    return [(fault["id"], fault["nodes"][0]["html"][:200]) for fault in found]
