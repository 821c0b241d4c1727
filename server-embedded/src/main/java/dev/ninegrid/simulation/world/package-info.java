/**
 * Runs a game's real directory, zones and saving code on a fake clock, with players who decode their frames as clients
 * do. The testkit and {@code ninegrid simulate} both run this world.
 *
 * <p>A world belongs to the thread that started it, and time passes only when that thread says so.
 */
@NullMarked
package dev.ninegrid.simulation.world;

import org.jspecify.annotations.NullMarked;
