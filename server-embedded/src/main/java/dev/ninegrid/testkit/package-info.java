/** Runs a game's rules in a unit test, with scripted players and a fake clock. Start at {@link dev.ninegrid.testkit.TestWorld}. */
@NullMarked
package dev.ninegrid.testkit;

import org.jspecify.annotations.NullMarked;
