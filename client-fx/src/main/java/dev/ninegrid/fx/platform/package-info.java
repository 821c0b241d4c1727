/**
 * Access to the desktop: the clipboard, the file chooser, fonts and the render pipeline.
 *
 * <p>Internal. Runs on the JavaFX thread, except that the fonts are set up before the first window opens.
 */
@NullMarked
package dev.ninegrid.fx.platform;

import org.jspecify.annotations.NullMarked;
