package dev.ninegrid.api;

/** One row of a {@linkplain Zone#ranking ranking}. */
public record Rank(String player, int value) {}
