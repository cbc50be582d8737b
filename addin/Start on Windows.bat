@echo off
rem Double-click this file. It installs Turnsheet for you alone, and opens a game.
title Turnsheet
if not exist "%~dp0set_up.py" goto zipped

rem Windows has a python.exe that only opens the Microsoft Store, so a real one proves itself by answering 42.
set PROOF="import sys; sys.exit(42 * (sys.hexversion in range(0x030B0000, 0x04000000)))"
echo Looking for Python. If Python's install manager has to download it first, this takes a few minutes.
rem First the one that set_up.py names.
set PYTHON=py -3.14
%PYTHON% -I -c %PROOF% <nul >nul 2>nul
if "%errorlevel%"=="42" goto found
set PYTHON=py -3
%PYTHON% -I -c %PROOF% <nul >nul 2>nul
if "%errorlevel%"=="42" goto found
set PYTHON=python
%PYTHON% -I -c %PROOF% <nul >nul 2>nul
if "%errorlevel%"=="42" goto found

echo Turnsheet needs Python 3.11 or later, which is free.
echo Get it from https://www.python.org/downloads/ and install it. Then double-click this file again.
goto done

:zipped
echo Right-click the download, and choose Extract All. Then double-click this file in the folder that you get.
goto done

:found
%PYTHON% -I "%~dp0set_up.py"

:done
pause
exit /b 0
