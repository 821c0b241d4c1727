/** Measures crowds beside DetourCrowd, and the bytes that they cost a viewer. Internal, and never shipped. */
@NullMarked
package dev.ninegrid.bench.crowds;

import org.jspecify.annotations.NullMarked;
