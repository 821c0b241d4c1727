package dev.ninegrid.testkit;

import dev.ninegrid.server.saving.Keeper;
import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.SavedPlayer;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Keeps saved players for as long as one test. */
final class MemoryKeeper implements Keeper {
    private final List<String> names = new ArrayList<>();
    private final Map<Long, SavedPlayer> saved = new HashMap<>();

    long accountOf(String name) {
        if (!names.contains(name)) {
            names.add(name);
        }
        return names.indexOf(name) + 1L;
    }

    void move(long account, String map, Position position) {
        saved.compute(
                account,
                (same, before) ->
                        new SavedPlayer(map, position, Facing.SOUTH, before == null ? Map.of() : before.data()));
    }

    @Override
    public CompletableFuture<Optional<Claim>> claim(long account) {
        return CompletableFuture.completedFuture(Optional.of(new Claim(1, saved.get(account))));
    }

    @Override
    public void keep(List<Kept> together) {
        together.forEach(kept -> saved.put(kept.save().accountId(), kept.save().player()));
    }

    @Override
    public void flushSoon() {}

    @Override
    public CompletableFuture<Map<String, String>> valuesOf(String key) {
        var values = new HashMap<String, String>();
        saved.forEach((account, player) -> Optional.ofNullable(player.data().get(key))
                .ifPresent(value -> values.put(names.get(account.intValue() - 1), value)));
        return CompletableFuture.completedFuture(values);
    }
}
