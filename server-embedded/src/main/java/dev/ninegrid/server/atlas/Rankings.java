package dev.ninegrid.server.atlas;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Rank;
import dev.ninegrid.server.saving.GameSave;
import dev.ninegrid.server.saving.Keeper;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** Ranks players by an attribute: those who are on by what their zones hold, and the rest by what is saved. */
final class Rankings {
    private static final int MAX_RANKS = 1_000;

    private final Instances instances;
    private final Keeper keeper;
    private final Executor loop;
    private final Map<String, CompletableFuture<List<Rank>>> underWay = new HashMap<>();

    Rankings(Instances instances, Keeper keeper, Executor loop) {
        this.instances = instances;
        this.keeper = keeper;
        this.loop = loop;
    }

    /** All who ask while one is being made share it, so the database is read by one query at a time. */
    CompletableFuture<List<Rank>> by(String attribute) {
        underWay.values().removeIf(CompletableFuture::isDone);
        return underWay.computeIfAbsent(attribute, this::make);
    }

    /** The zones come first: whoever has left one by then has been handed to the keeper. */
    private CompletableFuture<List<Rank>> make(String attribute) {
        Attribute<?> declared = instances.edition().rules().attribute(attribute);
        String key = instances.edition().save().keyOf(attribute);
        List<CompletableFuture<List<Rank>>> live = instances.all().stream()
                .map(instance -> instance.zone.ranksBy(attribute).exceptionally(lost -> List.of()))
                .toList();
        return CompletableFuture.allOf(live.toArray(CompletableFuture<?>[]::new))
                .thenComposeAsync(
                        all -> declared != null && declared.isSaved()
                                ? keeper.valuesOf(key)
                                : CompletableFuture.completedFuture(Map.<String, String>of()),
                        loop)
                .thenApply(saved -> merge(saved, live.stream().flatMap(ranks -> ranks.join().stream())));
    }

    private static List<Rank> merge(Map<String, String> saved, Stream<Rank> live) {
        var values = new HashMap<String, Integer>();
        saved.forEach((name, stored) -> {
            if (GameSave.decode(stored).orElse(null) instanceof Integer value) {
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
