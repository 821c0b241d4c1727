/** Internal: opens zones, and takes each player to the right one. */
@NullMarked
package dev.ninegrid.server.directory;

import org.jspecify.annotations.NullMarked;
