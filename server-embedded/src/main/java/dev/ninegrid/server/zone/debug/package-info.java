/**
 * The zone's side of the workbench: debug orders, reports, pausing, profiling, search traces and recordings.
 *
 * <p>Only the zone's thread uses it. Traces are computed, and recordings written, on other threads. While nobody is
 * debugging, it costs a few flag tests in each frame.
 */
@NullMarked
package dev.ninegrid.server.zone.debug;

import org.jspecify.annotations.NullMarked;
