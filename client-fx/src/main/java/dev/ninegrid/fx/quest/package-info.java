/**
 * Shows the player's quests: their list, the markers over their goals, and the arrow to the one being followed.
 *
 * <p>Only the JavaFX thread uses it.
 */
@NullMarked
package dev.ninegrid.fx.quest;

import org.jspecify.annotations.NullMarked;
