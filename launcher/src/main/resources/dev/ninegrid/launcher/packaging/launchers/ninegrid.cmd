@echo off
rem Starts the game on Windows. JAVA_HOME chooses the Java, and NINEGRID_OPTS holds options for it.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

rem Java has had this option since 17.
"%JAVA%" --enable-native-access=ALL-UNNAMED --version >nul 2>nul
if errorlevel 1 goto needjava

rem Protobuf and JavaFX use sun.misc.Unsafe, of which newer JDKs warn.
"%JAVA%" --sun-misc-unsafe-memory-access=allow --version >nul 2>nul
if not errorlevel 1 set "NINEGRID_OPTS=--sun-misc-unsafe-memory-access=allow %NINEGRID_OPTS%"
rem Java 17 cannot open a path that is outside the ANSI code page, but it can open its short form.
for %%j in ("%~dp0@COMMAND@.jar") do set "JAR=%%~sj"
if "%~1"=="" goto window
"%JAVA%" %NINEGRID_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%

:window
start "" "%JAVA%w" %NINEGRID_OPTS% -jar "%JAR%"
exit /b 0

:needjava
echo @COMMAND@ needs Java 17 or later: install it, and put it on PATH or in JAVA_HOME. 1>&2
rem After a double-click, this window would close at once.
if "%~1"=="" pause
exit /b 1
