"""xlwings, without the tidying up that it does behind the player's back. Import xlwings from here."""

import atexit
import sys

import xlwings

if windows := sys.modules.get("xlwings._xlwindows"):
    # On exit and on quit, this force-kills every Excel with no workbook window, such as one in Protected View.
    windows.Apps.cleanup = staticmethod(lambda: None)
if mac := sys.modules.get("xlwings._xlmac"):
    # This runs a macro in every Excel, and waits a minute for one that is busy.
    atexit.unregister(mac.cleanup)

__all__ = ["xlwings"]
