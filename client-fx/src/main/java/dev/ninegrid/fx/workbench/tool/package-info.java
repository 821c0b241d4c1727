/**
 * What all workbench tools are built on: the list of tools, their base panel, and the state that they share.
 *
 * <p>Internal. The JavaFX thread calls it. Journal queries run on background threads.
 */
@NullMarked
package dev.ninegrid.fx.workbench.tool;

import org.jspecify.annotations.NullMarked;
