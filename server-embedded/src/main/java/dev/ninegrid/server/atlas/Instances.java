package dev.ninegrid.server.atlas;

import dev.ninegrid.server.zone.Edition;
import dev.ninegrid.server.zone.Outside;
import dev.ninegrid.server.zone.Terrain;
import dev.ninegrid.server.zone.Zone;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The running zones. Each map has one at least, and another whenever those are full. */
final class Instances {
    private static final int MAX_ZONES = 1_000;
    private static final Duration KEPT_EMPTY = Duration.ofMinutes(1);

    private final Atlas.Parts parts;
    private final Outside outside;
    private final List<Instance> all = new ArrayList<>();
    private Edition edition;
    private int lastId;

    Instances(Atlas.Parts parts, Outside outside, Edition edition) {
        this.parts = parts;
        this.outside = outside;
        this.edition = edition;
    }

    Edition edition() {
        return edition;
    }

    List<Instance> all() {
        return List.copyOf(all);
    }

    List<Instance> of(String map) {
        return all.stream().filter(instance -> instance.map().equals(map)).toList();
    }

    private void openAll() {
        edition.terrains().values().stream()
                .filter(terrain -> of(terrain.name()).isEmpty())
                .forEach(this::open);
    }

    /** A map that has been taken out runs on until its last player has left. A game's only map may change its name. */
    void change(Edition next) {
        boolean onlyMap = edition.terrains().size() == 1 && next.terrains().size() == 1;
        edition = next;
        for (Instance instance : all) {
            Terrain terrain =
                    next.terrain(onlyMap ? next.start() : instance.map()).orElse(instance.terrain);
            instance.terrain = terrain;
            instance.runner.execute(zone -> zone.change(next, terrain));
        }
        all().forEach(this::closeIfIdle);
        openAll();
    }

    /** A party goes over the capacity sooner than apart. */
    Instance enter(Terrain terrain, Optional<Instance> party) {
        int capacity = edition.data().capacityOf(terrain.name());
        List<Instance> running = of(terrain.name());
        Instance chosen = party.or(() -> running.stream()
                        .filter(instance -> instance.players < capacity)
                        .findFirst())
                .or(() -> all.size() < MAX_ZONES
                        ? Optional.empty()
                        : running.stream().min(Comparator.comparingInt(instance -> instance.players)))
                .orElseGet(() -> open(terrain));
        chosen.players++;
        chosen.visits++;
        return chosen;
    }

    void leave(Instance instance) {
        instance.players--;
        closeIfIdle(instance);
    }

    private boolean isSpare(Instance instance) {
        return instance.players == 0
                && (instance.number > 1 || !edition.terrains().containsKey(instance.map()));
    }

    private void closeIfIdle(Instance instance) {
        long visits = instance.visits;
        if (isSpare(instance)) {
            parts.timer().accept(KEPT_EMPTY, () -> {
                if (instance.visits == visits && isSpare(instance) && all.remove(instance)) {
                    instance.runner.retire();
                }
            });
        }
    }

    private Instance open(Terrain terrain) {
        Set<Integer> taken =
                of(terrain.name()).stream().map(instance -> instance.number).collect(Collectors.toSet());
        int number = IntStream.iterate(1, next -> next + 1)
                .filter(free -> !taken.contains(free))
                .findFirst()
                .orElseThrow();
        // By map and number, so that one zone's numbers do not depend on which others have opened.
        var random = new SplittableRandom(edition.data().seed().orElse(parts.seed())
                + ((long) terrain.name().hashCode() << 32)
                + ((long) number << 20));
        var site = new Zone.Site(++lastId, number, edition, terrain, random, outside);
        var instance =
                new Instance(number, terrain, parts.starter().start(inbox -> new Zone(site, parts.zones(), inbox)));
        all.add(instance);
        return instance;
    }
}
