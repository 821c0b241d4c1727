@echo off
rem Builds Ninegrid when its jar is missing or stale, then runs it in the caller's folder.
rem JAVA_HOME chooses the JDK, and NINEGRID_OPTS holds options for it.
setlocal
set "ROOT=%~dp0"
set "JAR=%ROOT%launcher\target\ninegrid.jar"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

set VERSION=0
for /f "tokens=2 delims=.-+ " %%v in ('call "%JAVA%" --version 2^>nul') do (
    set "VERSION=%%v"
    goto versioned
)
:versioned
if %VERSION% LSS 17 goto needjdk

if not exist "%JAR%" goto build
powershell -NoProfile -Command "Set-Location -LiteralPath $env:ROOT; $built = (Get-Item -LiteralPath $env:JAR).LastWriteTime; $sources = @(Get-Item pom.xml, *\pom.xml) + @(Get-Item *\src\main | Get-ChildItem -Recurse); if ($sources | Where-Object { $_.LastWriteTime -gt $built }) { exit 1 }" <nul
if not errorlevel 1 goto run

:build
"%JAVA%" --list-modules | findstr /b jdk.compiler >nul || goto needjdk
where mvn >nul 2>nul || goto needmaven
rem Copies that were left behind go. Windows refuses to delete those that are in use.
if exist "%ROOT%.running" rd /s /q "%ROOT%.running" 2>nul
echo Building Ninegrid; the first time takes a few minutes... 1>&2
call mvn --batch-mode --quiet -f "%ROOT%pom.xml" -Dquick -Dmaven.test.skip -pl launcher -am package <nul 1>&2
if errorlevel 1 goto failed

:run
rem Protobuf and JavaFX use sun.misc.Unsafe, of which newer JDKs warn.
if %VERSION% GEQ 23 set "NINEGRID_OPTS=--sun-misc-unsafe-memory-access=allow %NINEGRID_OPTS%"
rem Java reads its jar for as long as it runs, so each process gets a copy that no build touches.
rem A checkout that cannot be written to cannot be rebuilt either, and runs its jar in place.
:choosefolder
set "OWN=%ROOT%.running\%RANDOM%-%RANDOM%"
md "%OWN%" 2>nul || (if exist "%OWN%" goto choosefolder)
copy /b "%JAR%" "%OWN%\ninegrid.jar" >nul 2>nul && set "JAR=%OWN%\ninegrid.jar"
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
