/**
 * The controls and style sheet of the workbench's panels.
 *
 * <p>Internal. Runs on the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.fx.workbench.widget;

import org.jspecify.annotations.NullMarked;
