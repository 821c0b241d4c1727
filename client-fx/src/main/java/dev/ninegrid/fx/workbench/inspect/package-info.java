/**
 * The workbench tools that explain one unit, frame or click: Ask, Inspect and Frames.
 *
 * <p>Internal. The JavaFX thread calls it. Answers are computed from the journal on background threads.
 */
@NullMarked
package dev.ninegrid.fx.workbench.inspect;

import org.jspecify.annotations.NullMarked;
