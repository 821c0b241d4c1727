/**
 * Searches a game for bugs: seeded players choose the steps that the simulated world runs, with faults in between.
 *
 * <p>Internal. Nothing here knows any particular game. Each seed is played on one thread, and its steps depend only on
 * the seed and the game.
 */
@NullMarked
package dev.ninegrid.simulation.explore;

import org.jspecify.annotations.NullMarked;
