/**
 * The workbench, a dock of debugging tools. This package creates the tools and switches them on and off.
 *
 * <p>Internal. Runs on the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.fx.workbench;

import org.jspecify.annotations.NullMarked;
