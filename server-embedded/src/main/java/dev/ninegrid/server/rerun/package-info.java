/**
 * Runs a recorded zone again under given rules. Everything happens on the caller's thread, with no database, no
 * network and no time limit.
 */
@NullMarked
package dev.ninegrid.server.rerun;

import org.jspecify.annotations.NullMarked;
