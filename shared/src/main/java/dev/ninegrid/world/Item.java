package dev.ninegrid.world;

/** Something that a player owns, and so may link in chat. */
public record Item(String name, String description) {}
