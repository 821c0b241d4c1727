package dev.ninegrid.server.directory;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Rank;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.saving.ValueConversions;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Ranks players by an attribute, using the live value for online players and the saved value for the rest. */
final class PlayerRankings {
    private static final int MAX_RANKS = 1_000;

    private final ZoneInstances instances;
    private final DirectoryDependencies dependencies;
    private final Map<String, CompletableFuture<List<Rank>>> underWay = new HashMap<>();

    PlayerRankings(ZoneInstances instances, DirectoryDependencies dependencies) {
        this.instances = instances;
        this.dependencies = dependencies;
    }

    /** Concurrent requests for one attribute share a result, so only one query for it runs at a time. */
    CompletableFuture<List<Rank>> by(String attribute) {
        underWay.values().removeIf(CompletableFuture::isDone);
        return underWay.computeIfAbsent(attribute, this::make);
    }

    /**
     * Asks the zones before the store, so a player who leaves in between is already in the store. Players in a zone
     * that does not answer are ranked by their saved value.
     */
    private CompletableFuture<List<Rank>> make(String attribute) {
        Attribute<?> declared = instances.gameVersion().rules().attribute(attribute);
        String key = SavedData.keyOf(instances.gameVersion().data().id(), attribute);
        List<CompletableFuture<List<Rank>>> live = instances.all().stream()
                .filter(instance -> !instance.zone.isStalled())
                .map(instance -> dependencies.awaitZone(instance.zone.ranksBy(attribute), List.<Rank>of()))
                .toList();
        return CompletableFuture.allOf(live.toArray(CompletableFuture<?>[]::new))
                .thenComposeAsync(
                        all -> declared != null && declared.isSaved()
                                ? dependencies.worldStore().valuesOf(key)
                                : CompletableFuture.completedFuture(Map.<String, String>of()),
                        dependencies.loop())
                .thenApply(saved -> merge(saved, live.stream().flatMap(ranks -> ranks.join().stream())));
    }

    private static List<Rank> merge(Map<String, String> saved, Stream<Rank> live) {
        var values = new HashMap<String, Integer>();
        saved.forEach((name, stored) -> {
            if (SavedData.decodeValue(stored)
                            .flatMap(any -> ValueConversions.lossless(any, Integer.class))
                            .orElse(null)
                    instanceof Integer value) {
                values.put(name, value);
            }
        });
        live.forEach(rank -> values.put(rank.player(), rank.value()));
        return values.entrySet().stream()
                .map(entry -> new Rank(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingInt(Rank::value).reversed().thenComparing(Rank::player))
                .limit(MAX_RANKS)
                .toList();
    }
}
