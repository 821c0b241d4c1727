/**
 * A project's small {@code ninegrid.jar}, which fetches the engine's libraries and starts the engine.
 *
 * <p>Internal. It runs before any library is there, so it may use only the JDK.
 */
@NullMarked
package dev.ninegrid.launcher.wrapper;

import org.jspecify.annotations.NullMarked;
