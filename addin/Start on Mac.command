#!/bin/sh
# Double-click this file. It installs Turnsheet for you alone, and opens a game.

# First the one that set_up.py names. Then where python.org and Homebrew put it: Apple's own python3 is too old,
# and asks to install developer tools.
versions=/Library/Frameworks/Python.framework/Versions
for python in "$versions/3.14/bin/python3" "$versions/Current/bin/python3" /opt/homebrew/bin/python3 python3; do
    if "$python" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" -I "${0%/*}/set_up.py"
    fi
done
echo "Turnsheet needs Python 3.11 or later, which is free."
echo "Get it from https://www.python.org/downloads/ and install it. Then double-click this file again."
exit 2
