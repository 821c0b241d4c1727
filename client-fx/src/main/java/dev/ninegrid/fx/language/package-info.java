/**
 * Puts the interface's text into the player's language.
 *
 * <p>Internal: it may change in any release. Any thread may call it, and it needs no JavaFX.
 */
@NullMarked
package dev.ninegrid.fx.language;

import org.jspecify.annotations.NullMarked;
