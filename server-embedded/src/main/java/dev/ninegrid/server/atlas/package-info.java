/** Internal: opens zones, and takes each player to the right one. */
@NullMarked
package dev.ninegrid.server.atlas;

import org.jspecify.annotations.NullMarked;
