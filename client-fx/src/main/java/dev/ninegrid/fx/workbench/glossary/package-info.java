/**
 * Defines the terms that the workbench uses, and shows the definitions as tooltips and as a list in each tool.
 *
 * <p>Internal. Runs on the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.fx.workbench.glossary;

import org.jspecify.annotations.NullMarked;
