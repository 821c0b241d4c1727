/**
 * The map view: its camera, pointer gestures, units, effects and minimap.
 *
 * <p>Internal. Runs on the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.fx.view;

import org.jspecify.annotations.NullMarked;
