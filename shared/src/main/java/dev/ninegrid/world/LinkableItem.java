package dev.ninegrid.world;

import dev.ninegrid.Internal;

/** Something that a player owns, and so may link in chat. */
@Internal
public record LinkableItem(String name, String description) {}
