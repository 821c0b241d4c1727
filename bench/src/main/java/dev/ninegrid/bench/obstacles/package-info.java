/** Measures run-time obstacles beside DetourTileCache. Internal, and never shipped. */
@NullMarked
package dev.ninegrid.bench.obstacles;

import org.jspecify.annotations.NullMarked;
