/**
 * The workbench's charts, with their axes and the values that they show under the pointer.
 *
 * <p>Internal. Runs on the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.fx.workbench.chart;

import org.jspecify.annotations.NullMarked;
