/**
 * Builds the packages of a game, or of Ninegrid itself: the app with its installer, the zip and the server's zip.
 *
 * <p>They are cut from the engine that is running. {@code PackageBuilder} is the place to start reading.
 */
@NullMarked
package dev.ninegrid.launcher.packaging;

import org.jspecify.annotations.NullMarked;
