#!/bin/sh
# For a double-click in macOS's Finder.
exec "$(dirname -- "$0")/@COMMAND@" "$@"
