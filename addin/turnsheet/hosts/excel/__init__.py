"""Excel, on Windows and macOS."""


def clicked(button: str) -> None:
    """What the add-in of Turnsheet 1.0 runs. Its macros can write wrong cells under a filter, so it has to go."""
    from turnsheet.hosts.excel.safe_xlwings import xlwings
    from turnsheet.hosts.excel.window import ExcelWindow

    window = ExcelWindow(xlwings.Book.caller())
    window.say("Turnsheet has been updated, and its add-in has not. Close Excel, and run 'turnsheet start'.", True)
    window.run("TurnsheetDone")
