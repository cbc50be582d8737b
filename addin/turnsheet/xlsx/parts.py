"""Adds parts to a package, with the links and content types that they need, and takes out those that nothing uses."""

import posixpath
import re
from itertools import chain, count

from lxml import etree

from turnsheet.xlsx.package import CONTENT_TYPES, RELATIONSHIPS, Link, Package, links_of

_NO_LINKS = b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'


def add(package: Package, like: str, data: bytes, content_type: str) -> str:
    """Gives the new part's name, which is `like`, or else that with the first number that is free."""
    stem, ending = posixpath.splitext(like)
    taken, names = set(package.names), (f"{re.sub(r'[0-9]+$', '', stem)}{number}{ending}" for number in count(1))
    part = next(name for name in chain([like], names) if name not in taken)
    package.put(part, data)
    types = package.edit(CONTENT_TYPES)
    etree.SubElement(types, f"{{{types.nsmap[None]}}}Override", PartName=f"/{part}", ContentType=content_type)
    return part


def link(package: Package, owner: str, to: Link) -> str:
    """Gives the link's id, which is that of `to` if that is free."""
    if links_of(owner) not in package.names:
        package.put(links_of(owner), _NO_LINKS)
    root = package.edit(links_of(owner))
    taken = {entry.get("Id") for entry in root}
    link_id = to.id if to.id and to.id not in taken else next(f"rId{n}" for n in count(1) if f"rId{n}" not in taken)
    target = to.target if to.external else posixpath.relpath(to.target, posixpath.dirname(owner))
    entry = etree.SubElement(root, f"{{{root.nsmap[None]}}}Relationship", Id=link_id, Type=to.type, Target=target)
    if to.external:
        entry.set("TargetMode", "External")
    return link_id


def link_to(package: Package, owner: str, kind: str, part: str) -> str:
    return link(package, owner, Link("", f"{RELATIONSHIPS}/{kind}", part))


def copy(package: Package, source: Package, part: str) -> str:
    """Copies a part with all that it refers to, and gives its new name."""
    types = {entry.get("PartName") or entry.get("Extension"): entry for entry in source.xml(CONTENT_TYPES)}
    entry = types.get(f"/{part}", types.get(part.rpartition(".")[2]))
    copied = add(package, part, source.read(part), "" if entry is None else entry.get("ContentType", ""))
    for each in source.links(part):
        link(package, copied, each._replace(target=copy(package, source, each.target)))
    return copied


def prune(package: Package) -> None:
    used, waiting = {""}, [""]
    while waiting:
        found = {each.target for each in package.links(waiting.pop()) if not each.external} - used
        used |= found
        waiting += found
    for part in package.names:
        if part not in used and part != CONTENT_TYPES and not part.endswith((".rels", "/")):
            package.remove(part)
