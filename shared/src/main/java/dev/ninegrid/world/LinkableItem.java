package dev.ninegrid.world;

import dev.ninegrid.Internal;

/** An item that a player owns, and can therefore link in chat. */
@Internal
public record LinkableItem(String name, String description) {}
