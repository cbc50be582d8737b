"""The zip of XML parts that a workbook file is."""

import io
import posixpath
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import NamedTuple

from lxml import etree
from msgspec import Struct

from turnsheet.errors import Damaged
from turnsheet.tables import limits
from turnsheet.tables.host import NAME_PREFIX, Area

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
LINK_ID = f"{{{RELATIONSHIPS}}}id"
CONTENT_TYPES = "[Content_Types].xml"
_PARSER = etree.XMLParser(resolve_entities=False, no_network=True)
_ASIDE, _APPENDED = b"<!--set aside-->", b"<!--appended-->"  # they stand in for XML that is kept as text
_MOST_PARTS = 10_000
_SHARED = re.compile(r"^(xl/)?[^/]*\.xml$|\.rels$", re.IGNORECASE)
_PLACE = re.compile(r"(?:'(.+)'|([^'!]+))!(\$[A-Z]+\$[0-9]+(?::\$[A-Z]+\$[0-9]+)?)")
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
    """A workbook's parts. Those that are not edited are written back byte for byte."""

    def __init__(self, name: str, data: bytes) -> None:
        self._name, self.data = name, data
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        if len(self._zip.infolist()) > _MOST_PARTS:
            raise Damaged(f"{name} has more than the limit of {_MOST_PARTS:,} parts.")
        # Any reader parses these, whichever sheets it is after.
        self._parsed = {each.filename: each.file_size for each in self._zip.infolist() if _SHARED.search(each.filename)}
        self._check_size(self._parsed)
        self._edited: dict[str, Element | bytes] = {}
        self._aside: dict[str, dict[bytes, bytes]] = {}
        self._dropped: set[str] = set()

    @property
    def names(self) -> list[str]:
        return [name for name in dict.fromkeys([*self._zip.namelist(), *self._edited]) if name not in self._dropped]

    def read(self, part: str) -> bytes:
        """Return a part as the file has it, or as `put` has left it."""
        if isinstance(data := self._edited.get(part), bytes):
            return data
        self._parsed[part] = self._zip.getinfo(part).file_size
        self._check_size(self._parsed)
        return self._zip.read(part)

    def _check_size(self, parsed: Mapping[str, int], verb: str = "unpacks") -> None:
        if sum(parsed.values()) > limits.UNPACKED_BYTES:
            raise Damaged(f"{self._name} {verb} to more than the limit of {limits.UNPACKED_BYTES // 10**6} MB.")

    def xml(self, part: str) -> Element:
        return etree.fromstring(self.read(part), _PARSER)

    def current(self, part: str) -> Element:
        """Return a part's XML with any edits so far."""
        root = self._edited.get(part)
        return self.xml(part) if root is None or isinstance(root, bytes) else root

    def edit(self, part: str) -> Element:
        """Return a part's XML, to be written back as the caller leaves it."""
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
        there = (listing in self._edited or listing in self._zip.NameToInfo) and listing not in self._dropped
        return [Link.of(part, element) for element in self.current(listing)] if there else []

    def related(self, part: str, kind: str) -> dict[str, str]:
        """Return the parts of one kind that a part refers to, by relationship id."""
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
        properties = self.current(self.workbook).iter(f"{MAIN}workbookPr")
        return any(each.get("date1904") in ("1", "true") for each in properties)

    def set_type(self, content_type: str) -> None:
        """Make it another kind of workbook, such as an add-in."""
        for entry in self.edit(CONTENT_TYPES):
            if entry.get("PartName") == f"/{self.workbook}":
                entry.set("ContentType", content_type)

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

    @property
    def named(self) -> dict[str, TablePart]:
        """The cells that the screens have names for, as if they were tables, by those names without their prefix."""
        found, sheets = {}, self.sheets()
        for name in self.current(self.workbook).iterfind(f"{MAIN}definedNames/{MAIN}definedName"):
            spelled, place = name.get("name", ""), _PLACE.fullmatch(name.text or "")
            if spelled.startswith(NAME_PREFIX) and place and name.get("localSheetId") is None:
                sheet = place[2] or place[1].replace("''", "'")
                if sheet in sheets:
                    found[spelled.removeprefix(NAME_PREFIX)] = TablePart(
                        "", sheets[sheet], Area.at(sheet, place[3]), False
                    )
        return found

    def sheets(self) -> dict[str, str]:
        """Return the part of each worksheet, by its name."""
        parts = self.related(self.workbook, "worksheet")
        entries = self.current(self.workbook).iter(f"{MAIN}sheet")
        return {each.get("name", ""): parts[link] for each in entries if (link := each.get(LINK_ID, "")) in parts}

    def packed(self) -> bytes:
        out, parsed = io.BytesIO(), dict(self._parsed)
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as packed:
            for name in self.names:
                if name not in self._edited:
                    self._copy(name, packed)
                    continue
                data = self._edited[name]
                if not isinstance(data, bytes):
                    data = as_bytes(data)
                pieces = self._with_what_is_aside(name, data)
                parsed[name] = sum(map(len, pieces))
                self._check_size(parsed, "would unpack")
                with packed.open(name, "w") as target:
                    target.writelines(pieces)
        return out.getvalue()

    def _with_what_is_aside(self, part: str, data: bytes) -> list[bytes]:
        """Return a part's XML in pieces, since joining them would hold a long log twice."""
        if not (aside := self._aside.get(part)):
            return [data]
        return [aside.get(piece, piece) for piece in re.split(b"(%s|%s)" % (_ASIDE, _APPENDED), data)]

    def _copy(self, part: str, packed: zipfile.ZipFile) -> None:
        """Copy a part in pieces, as it may be of any size. One that packs poorly, such as a photo, is only stored."""
        old, new = self._zip.getinfo(part), zipfile.ZipInfo(part)
        new.file_size = old.file_size
        new.compress_type = zipfile.ZIP_STORED if old.compress_size > 0.9 * old.file_size else zipfile.ZIP_DEFLATED
        with self._zip.open(old) as source, packed.open(new, "w") as target:
            shutil.copyfileobj(source, target)
