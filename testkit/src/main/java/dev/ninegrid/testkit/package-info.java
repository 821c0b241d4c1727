/**
 * Runs a game's rules in a unit test, with scripted players and a fake clock. Start at
 * {@link dev.ninegrid.testkit.TestWorld}.
 *
 * <p>Zones run on the test's own thread, and only when the test lets time pass.
 */
@NullMarked
package dev.ninegrid.testkit;

import org.jspecify.annotations.NullMarked;
