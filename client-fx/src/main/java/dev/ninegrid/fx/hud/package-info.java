/** Internal: the panels that a game's data describes: bars, counters, actions, the inventory and cards. */
@NullMarked
package dev.ninegrid.fx.hud;

import org.jspecify.annotations.NullMarked;
