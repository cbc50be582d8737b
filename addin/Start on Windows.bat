@echo off
rem Double-click this file. It installs Turnsheet for you alone, and opens a game.
title Turnsheet
if not exist "%~dp0set_up.py" goto zipped
set NEW_ENOUGH="import sys; sys.exit(sys.hexversion not in range(0x030B0000, 0x04000000))"

set PYTHON=py -3
%PYTHON% -I -c %NEW_ENOUGH% >nul 2>nul
if "%errorlevel%"=="0" goto found
set PYTHON=python
%PYTHON% -I -c %NEW_ENOUGH% >nul 2>nul
if "%errorlevel%"=="0" goto found

echo Turnsheet needs Python 3.11 or later, which is free.
echo Get it from https://www.python.org/downloads/ and install it. Then double-click this file again.
set RESULT=2
goto done

:zipped
echo Right-click the download, and choose Extract All. Then double-click this file in the folder that you get.
set RESULT=2
goto done

:found
%PYTHON% -I "%~dp0set_up.py"
set RESULT=%errorlevel%

:done
pause
exit /b %RESULT%
