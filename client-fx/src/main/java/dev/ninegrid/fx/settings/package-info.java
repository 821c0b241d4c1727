/**
 * The player's settings: their file, the key bindings, and the dialog that edits them.
 *
 * <p>Internal. One thread at a time calls it.
 */
@NullMarked
package dev.ninegrid.fx.settings;

import org.jspecify.annotations.NullMarked;
