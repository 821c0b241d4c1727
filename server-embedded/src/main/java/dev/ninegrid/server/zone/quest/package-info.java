/**
 * Derives each player's quest list from the rules, and finds where its goals are.
 *
 * <p>Only the zone's thread uses it.
 */
@NullMarked
package dev.ninegrid.server.zone.quest;

import org.jspecify.annotations.NullMarked;
