@echo off
rem Builds Ninegrid when its jar is missing or stale, then runs it in the caller's folder.
rem JAVA_HOME chooses the JDK, and NINEGRID_OPTS holds options for it.
setlocal
set "ROOT=%~dp0"
set "JAR=%ROOT%launcher\target\ninegrid.jar"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

rem Java has had this option since 17.
"%JAVA%" --enable-native-access=ALL-UNNAMED --version >nul 2>nul
if errorlevel 1 goto needjdk

if not exist "%JAR%" goto build
rem This also fails for a jar that a build left unfinished.
pushd "%ROOT%"
"%JAVA%" -XX:TieredStopAtLevel=1 -cp launcher\target\ninegrid.jar dev.ninegrid.launcher.windows.StaleJarCheck launcher\target\ninegrid.jar 2>nul
set "STALE=%ERRORLEVEL%"
popd
if "%STALE%"=="0" goto run

:build
"%JAVA%" --describe-module jdk.compiler >nul 2>nul
if errorlevel 1 goto needjdk
call mvn --version >nul 2>nul
if errorlevel 1 goto needmaven
rem Copies that were left behind go. Windows refuses to delete those that are in use.
if exist "%ROOT%.running" rd /s /q "%ROOT%.running" 2>nul
echo Building Ninegrid; the first time takes a few minutes... 1>&2
pushd "%ROOT%"
call mvn --batch-mode --quiet -Dquick -Dmaven.test.skip -pl launcher -am package <nul 1>&2
set "RESULT=%ERRORLEVEL%"
popd
if not "%RESULT%"=="0" goto failed

:run
rem Protobuf and JavaFX use sun.misc.Unsafe, of which newer JDKs warn.
"%JAVA%" --sun-misc-unsafe-memory-access=allow --version >nul 2>nul
if not errorlevel 1 set "NINEGRID_OPTS=--sun-misc-unsafe-memory-access=allow %NINEGRID_OPTS%"
rem Java reads its jar for as long as it runs, so each process gets a copy that no build touches.
rem A checkout that cannot be written to cannot be rebuilt either, and runs its jar in place.
:choosefolder
set "OWN=%ROOT%.running\%RANDOM%-%RANDOM%"
md "%OWN%" 2>nul
if errorlevel 1 if exist "%OWN%" goto choosefolder
copy /b "%JAR%" "%OWN%\ninegrid.jar" >nul 2>nul
if not errorlevel 1 set "JAR=%OWN%\ninegrid.jar"
rem java.exe takes no character outside the system's code page, and a short name has none.
for %%j in ("%JAR%") do set "JAR=%%~sj"
"%JAVA%" %NINEGRID_OPTS% -jar "%JAR%" %*
set "RESULT=%ERRORLEVEL%"
rd /s /q "%OWN%" 2>nul
exit /b %RESULT%

:needjdk
echo Ninegrid needs a JDK, version 17 or later: install one, and put it on PATH or in JAVA_HOME. 1>&2
exit /b 1

:needmaven
echo Ninegrid needs Maven 3.8 or later to build itself: install it, and put it on PATH. 1>&2
exit /b 1

:failed
echo Ninegrid did not build; Maven's messages above say why. 1>&2
exit /b 1
