"""Passes lines between the tests and calc_driver.py. It runs in a Python that has UNO: calc_relay.py PIPE"""

import sys
import time

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.uno import Exception as UnoError

DRIVER = "vnd.sun.star.script:calc_driver.py$answer?language=Python&location=user"


def driver_at(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    office = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
    # The pipe opens before LibreOffice is ready for scripts. It is ready once it has made a document.
    desktop = office.getByName("/singletons/com.sun.star.frame.theDesktop")
    desktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, (PropertyValue(Name="Hidden", Value=True),))
    scripts = office.getByName("/singletons/com.sun.star.script.provider.theMasterScriptProviderFactory")
    return scripts.createScriptProvider("").getScript(DRIVER)


def patiently(pipe):
    """With a new profile, LibreOffice starts twice."""
    deadline = time.monotonic() + 120
    while True:
        try:
            return driver_at(pipe)
        except UnoError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


driver = patiently(sys.argv[1])
for request in sys.stdin:
    print(driver.invoke((request,), (), ())[0], end="", flush=True)
