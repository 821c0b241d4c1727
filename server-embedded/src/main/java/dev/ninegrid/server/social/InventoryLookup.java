package dev.ninegrid.server.social;

import dev.ninegrid.world.LinkableItem;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Looks up the items that a player owns. A chat line that links an item waits for the result. */
@FunctionalInterface
public interface InventoryLookup {
    /** It must not block. Its future may complete on any thread. */
    CompletableFuture<List<LinkableItem>> of(String player);
}
