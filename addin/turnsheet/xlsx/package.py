"""The zip of XML parts that a workbook file is."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import NamedTuple

from lxml import etree
from msgspec import Struct

from turnsheet import limits
from turnsheet.errors import Damaged
from turnsheet.tables.host import Area

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
LINK_ID = f"{{{RELATIONSHIPS}}}id"
CONTENT_TYPES = "[Content_Types].xml"
_PARSER = etree.XMLParser(resolve_entities=False, no_network=True)
_ASIDE, _APPENDED = b"<!--set aside-->", b"<!--appended-->"  # they stand in for XML that is kept as text
_MOST_PARTS = 10_000
Element = etree._Element


@contextmanager
def readable(name: str, *also: type[Exception]) -> Iterator[None]:
    """Turn whatever a broken file makes the readers raise into one refusal."""
    broken = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, NotImplementedError)
    misshapen = (SyntaxError, LookupError, ValueError, TypeError, AttributeError, StopIteration)
    try:
        yield
    except broken + misshapen + also as error:
        raise Damaged(
            f"{name} is not a workbook that Turnsheet can read: it is damaged, protected by a password, "
            "or another kind of file."
        ) from error


def as_bytes(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


def links_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


class Link(NamedTuple):
    id: str
    type: str
    target: str  # a part, or an address outside the file
    external: bool = False

    @classmethod
    def of(cls, owner: str, element: Element) -> "Link":
        target, external = element.get("Target", ""), element.get("TargetMode") == "External"
        if not external:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(owner), target)).lstrip("/")
        return cls(element.get("Id", ""), element.get("Type", ""), target, external)


class TablePart(Struct, frozen=True):
    part: str
    sheet_part: str
    area: Area
    totals: bool


class Package:
    """Parts that are not edited are written back byte for byte."""

    def __init__(self, name: str, data: bytes) -> None:
        self.data = data
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        entries = self._zip.infolist()
        if len(entries) > _MOST_PARTS or sum(entry.file_size for entry in entries) > limits.UNPACKED_BYTES:
            raise Damaged(f"{name} unpacks to more than the limit of {limits.UNPACKED_BYTES // 10**6} MB.")
        self._edited: dict[str, Element | bytes] = {}
        self._aside: dict[str, dict[bytes, bytes]] = {}
        self._dropped: set[str] = set()

    @property
    def names(self) -> list[str]:
        return [name for name in dict.fromkeys([*self._zip.namelist(), *self._edited]) if name not in self._dropped]

    def _has(self, part: str) -> bool:
        return (part in self._edited or part in self._zip.NameToInfo) and part not in self._dropped

    def read(self, part: str) -> bytes:
        """A part as the file has it, or as `put` has left it."""
        data = self._edited.get(part)
        return data if isinstance(data, bytes) else self._zip.read(part)

    def xml(self, part: str) -> Element:
        return etree.fromstring(self.read(part), _PARSER)

    def current(self, part: str) -> Element:
        """A part's XML with any edits so far."""
        root = self._edited.get(part)
        return self.xml(part) if root is None or isinstance(root, bytes) else root

    def edit(self, part: str) -> Element:
        """A part's XML, to be written back as the caller leaves it."""
        root = self._edited[part] = self.current(part)
        return root

    def set_aside(self, part: str, start: bytes, end: bytes) -> None:
        """Leave a long stretch of a part unparsed while the rest is edited. A parsed cell takes a kilobyte."""
        data = self.read(part)
        first, last = data.find(start), data.find(end)
        # A formula that was filled down may have to be rewritten in any of its cells.
        if part not in self._edited and 0 < first < last and b'"shared"' not in data:
            self._aside[part] = {_ASIDE: data[first:last]}
            self._edited[part] = etree.fromstring(data[:first] + _ASIDE + data[last:], _PARSER)

    def append(self, part: str, parent: Element, xml: bytes) -> None:
        """Give one element of an edited part more children, which are not parsed."""
        parent.append(etree.Comment("appended"))
        self._aside.setdefault(part, {})[_APPENDED] = xml

    def put(self, part: str, data: bytes) -> None:
        self._edited[part] = data

    def links(self, part: str) -> list[Link]:
        listing = links_of(part)
        return [Link.of(part, element) for element in self.current(listing)] if self._has(listing) else []

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that a part refers to, by relationship id."""
        return {link.id: link.target for link in self.links(part) if link.type.endswith(f"/{kind}")}

    def unlink(self, owner: str, link_id: str) -> None:
        root = self.edit(links_of(owner))
        root[:] = [entry for entry in root if entry.get("Id") != link_id]

    def remove(self, part: str) -> None:
        self._dropped |= {part, links_of(part)}
        types = self.edit(CONTENT_TYPES)
        types[:] = [entry for entry in types if entry.get("PartName") != f"/{part}"]

    def drop(self, owner: str, kind: str) -> None:
        """Take out the parts of one kind that `owner` refers to."""
        for link_id, part in self.related(owner, kind).items():
            self.unlink(owner, link_id)
            self.remove(part)

    @cached_property
    def workbook(self) -> str:
        return next(iter(self.related("", "officeDocument").values()))

    @property
    def date1904(self) -> bool:
        return any(
            each.get("date1904") in ("1", "true") for each in self.current(self.workbook).iter(f"{MAIN}workbookPr")
        )

    @cached_property
    def tables(self) -> dict[str, TablePart]:
        found = {}
        for name, sheet_part in self.sheets().items():
            for part in self.related(sheet_part, "table").values():
                with suppress(Damaged), readable(part):  # it may be the player's own. One of ours is found again.
                    table = self.current(part)
                    area = Area.at(name, table.get("ref", ""))
                    totals = int(table.get("totalsRowCount", "0"))
                    area = area._replace(bottom=area.bottom - totals)
                    found[table.get("displayName", "")] = TablePart(part, sheet_part, area, bool(totals))
        return found

    def sheets(self) -> dict[str, str]:
        """The part of each worksheet, by its name."""
        parts = self.related(self.workbook, "worksheet")
        entries = self.current(self.workbook).iter(f"{MAIN}sheet")
        return {each.get("name", ""): parts[link] for each in entries if (link := each.get(LINK_ID, "")) in parts}

    def packed(self) -> bytes:
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w") as packed:
            for name in self.names:
                data = self._edited[name] if name in self._edited else self.read(name)
                if not isinstance(data, bytes):
                    data = as_bytes(data)
                for mark, xml in self._aside.get(name, {}).items():
                    data = data.replace(mark, xml, 1)
                packed.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=3)
        return out.getvalue()
