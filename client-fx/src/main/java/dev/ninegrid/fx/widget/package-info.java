/**
 * The controls and text layout that several screens share.
 *
 * <p>Internal. Runs on the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.fx.widget;

import org.jspecify.annotations.NullMarked;
