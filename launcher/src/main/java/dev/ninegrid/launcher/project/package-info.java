/**
 * Puts a build of the engine into a game's project, and upgrades it.
 *
 * <p>Internal. It runs on the main thread.
 */
@NullMarked
package dev.ninegrid.launcher.project;

import org.jspecify.annotations.NullMarked;
