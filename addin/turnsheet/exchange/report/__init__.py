"""The after-action report, as a web page or as Markdown."""

from pathlib import Path

from turnsheet.engine.session import Session
from turnsheet.exchange import displace
from turnsheet.exchange.report.markdown import markdown
from turnsheet.exchange.report.telling import report_of


def report(session: Session) -> str:
    return markdown(report_of(session))


def write_report(session: Session, game: str, out: Path) -> list[str]:
    """Write the report of the workbook whose file is `game`, as a web page if `out` is named like one."""
    from turnsheet.exchange.report.page import page  # few clicks need what it imports

    spelled = page if out.suffix.lower() in (".html", ".htm") else markdown
    return displace.write(out, spelled(report_of(session)).encode(), displace.subject(session, game, "report"))
