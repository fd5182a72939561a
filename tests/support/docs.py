import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def doc_text(name):
    return (ROOT / "docs" / name).read_text()


def code_blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", doc_text(name), re.DOTALL | re.MULTILINE)


def saved_files(name):
    """The code that a page tells its reader to save, by the name of its file."""
    return dict(
        re.findall(r"`(\w+\.py)`[^`]*?```python\n(.*?)^```", doc_text(name), re.DOTALL | re.MULTILINE)
    )
