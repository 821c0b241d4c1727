/**
 * The guided tour, which teaches the area of interest and frame sync by having the user try them.
 *
 * <p>Internal. Runs on the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.fx.workbench.tour;

import org.jspecify.annotations.NullMarked;
