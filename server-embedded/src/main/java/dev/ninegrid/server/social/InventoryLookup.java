package dev.ninegrid.server.social;

import dev.ninegrid.world.LinkableItem;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What players own. A line that links an item waits for it. */
@FunctionalInterface
public interface InventoryLookup {
    /** It must not block. Its future may complete on any thread. */
    CompletableFuture<List<LinkableItem>> of(String player);
}
