"""What is in a picture."""

TEXT = "{http://www.w3.org/2000/svg}text"


def buttons(root, kind="data-action"):
    return {e.get(kind): e.get("aria-label") for e in root.iter() if kind in e.attrib}


def texts(root):
    return [element.text for element in root.iter(TEXT)]


def rings(root):
    return sum(element.get("class") == "last-move" for element in root.iter())
