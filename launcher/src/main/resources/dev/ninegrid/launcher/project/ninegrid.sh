#!/bin/sh
# Runs this project's version of Ninegrid. JAVA_HOME chooses the JDK, and NINEGRID_OPTS holds options for it.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
feature=$("$java" --version 2>/dev/null | sed -n 's/^[a-z]* \([0-9][0-9]*\).*/\1/p')
if [ "${feature:-0}" -lt 17 ]; then
    echo "This project needs a JDK, version 17 or later: install one, and put it on PATH or in JAVA_HOME." >&2
    exit 1
fi
# Newer JDKs warn of libraries that use sun.misc.Unsafe.
[ "$feature" -lt 23 ] || NINEGRID_OPTS="--sun-misc-unsafe-memory-access=allow $NINEGRID_OPTS"
# Java needs a UTF-8 locale for paths that are not ASCII.
[ "$(uname)-$(locale charmap 2>/dev/null)" != Linux-ANSI_X3.4-1968 ] || export LC_ALL=C.UTF-8
# shellcheck disable=SC2086 # The options are meant to split.
exec "$java" $NINEGRID_OPTS -jar "$(dirname -- "$0")/ninegrid.jar" "$@"
