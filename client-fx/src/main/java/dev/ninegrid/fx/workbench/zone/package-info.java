/**
 * The workbench tools that watch or control a whole zone on the server: Zone, Server and Control.
 *
 * <p>Internal. Runs on the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.fx.workbench.zone;

import org.jspecify.annotations.NullMarked;
