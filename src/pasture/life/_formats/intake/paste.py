"""Taking off what copying from a web page, forum, chat or mail adds to a line."""

import re

_QUOTE_MARKS = r"(?:[ \t]*(?:>|&gt;))+ ?"
_WRAPPERS = (
    r"(?i)^\s*(?:```|~~~)[a-z]*\s*$|`+|\[/?(?:code|quote|pre|tt)\b[^\]]{0,200}\]"
    r"|</?(?:pre|code|tt|p|div|span|wbr|textarea|blockquote)\b[^<>]{0,200}>|^\s*code:\s*(?:select all)?"
)
_LAST_WRAPPER = r"(?i)(?:\[/code\]|</pre>|</code>|```)$"
_INVISIBLE = "[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]"
_TYPOGRAPHY = str.maketrans("“”‘’−", "\"\"''-")
_SPREADSHEET_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#ERROR!")


def unwrapped(line: str) -> str:
    """The line as its author wrote it. Indentation stays, since it may stand for dead cells."""
    if not line.isascii() or "&" in line:
        line = re.sub(_INVISIBLE, "", line).replace("\xa0", " ").replace("&nbsp;", " ")
    if line.lstrip().startswith((">", "&gt;")):
        line = re.sub(_QUOTE_MARKS, "", line, count=1)
    if is_comment(line):
        return re.sub(_LAST_WRAPPER, "", line) if line.endswith(("]", ">", "`")) else line
    if any(mark in line for mark in "`~[<") or "code:" in line[:20].lower():
        line = re.sub(_WRAPPERS, "", line)
    if "&" in line:
        from html import unescape

        line = re.sub(r"&#?\w{1,7};", lambda entity: unescape(entity[0]), line)
    if not line.isascii():
        from unicodedata import normalize

        line = normalize("NFKC", line).translate(_TYPOGRAPHY)
    return line.replace("\n", " ")  # an entity can spell a line break


def is_comment(line: str) -> bool:
    """Whether it starts with ! or #, and is neither a row that draws live cells as # nor a spreadsheet's."""
    line = line.lstrip()
    if line.startswith(_SPREADSHEET_ERRORS):
        return False
    return line.startswith("!") or (line.startswith("#") and bool(line.strip("#. \t")))


def with_line_breaks(block: bytes) -> bytes:
    """Text whose line breaks came as <br>, or as the \\n of a string in a program."""
    one_line = b"\n" not in block.strip()
    if b"<" in block and (one_line or re.search(rb"(?im)^[^#!\n].*<br", block)):
        return re.sub(rb"(?i)<br ?/?>\n?", b"\n", block)
    if one_line and b"\\n" in block:
        return re.sub(rb"(?:\\r)?\\n", b"\n", block.strip().strip(b"\"'"))
    return block
