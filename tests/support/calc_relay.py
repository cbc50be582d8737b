"""Passes lines between the tests and calc_driver.py. It runs in a Python that has UNO: calc_relay.py PIPE"""

import sys
import time

import uno
from com.sun.star.connection import NoConnectException

DRIVER = "vnd.sun.star.script:calc_driver.py$answer?language=Python&location=user"


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    deadline = time.monotonic() + 120
    while True:
        try:
            return resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
        except NoConnectException:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


scripts = connect(sys.argv[1]).getByName("/singletons/com.sun.star.script.provider.theMasterScriptProviderFactory")
driver = scripts.createScriptProvider("").getScript(DRIVER)
for request in sys.stdin:
    print(driver.invoke((request,), (), ())[0], end="", flush=True)
