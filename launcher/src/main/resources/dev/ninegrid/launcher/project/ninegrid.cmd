@echo off
rem Runs this project's version of Ninegrid. JAVA_HOME chooses the JDK, and NINEGRID_OPTS holds options for it.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

rem Older JDKs lack these options: the first tests for version 17, and the second silences a warning of newer ones.
"%JAVA%" --enable-native-access=ALL-UNNAMED --version >nul 2>nul
if errorlevel 1 goto needjdk
"%JAVA%" --sun-misc-unsafe-memory-access=allow --version >nul 2>nul
if not errorlevel 1 set "NINEGRID_OPTS=--sun-misc-unsafe-memory-access=allow %NINEGRID_OPTS%"

rem Java 17 cannot take a path with letters outside the system's code page, so it gets a short one.
for %%I in ("%~dp0ninegrid.jar") do set "JAR=%%~sI"
"%JAVA%" %NINEGRID_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%

:needjdk
echo This project needs a JDK, version 17 or later: install one, and put it on PATH or in JAVA_HOME. 1>&2
exit /b 1
