import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def doc_text(name):
    return (ROOT / "docs" / name).read_text()


def code_blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", doc_text(name), re.DOTALL | re.MULTILINE)
