/**
 * Starts and stops the servers that run inside the game's process, for local play and for hosting friends.
 *
 * <p>Internal. Any thread may call it, but starting or stopping a server blocks, so the JavaFX thread must not.
 */
@NullMarked
package dev.ninegrid.launcher.embedded;

import org.jspecify.annotations.NullMarked;
