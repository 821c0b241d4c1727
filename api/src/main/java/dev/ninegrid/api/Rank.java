package dev.ninegrid.api;

/**
 * One row of a {@linkplain Zone#ranking ranking}.
 *
 * @param player the player's name
 * @param value their value of the ranked attribute
 */
public record Rank(String player, int value) {}
