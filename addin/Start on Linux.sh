#!/bin/sh
# Run this file. It installs Turnsheet for you alone, and opens a game. The steps are those of a Mac.
exec sh "$(dirname "$0")/Start on Mac.command"
