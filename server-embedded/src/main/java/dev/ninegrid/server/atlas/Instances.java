package dev.ninegrid.server.atlas;

import dev.ninegrid.server.zone.Edition;
import dev.ninegrid.server.zone.Outside;
import dev.ninegrid.server.zone.Terrain;
import dev.ninegrid.server.zone.ZoneHandle;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
        return all.stream().filter(instance -> instance.map.equals(map)).toList();
    }

    private void openAll() {
        edition.terrains().values().stream()
                .filter(terrain -> of(terrain.name()).isEmpty())
                .forEach(this::open);
    }

    /** A map that has been taken out runs on until its last player has left. */
    void change(Edition next) {
        for (Instance instance : all) {
            instance.map = next.nameOf(instance.map, edition);
            instance.zone.change(next, instance.map);
        }
        edition = next;
        all().forEach(this::closeIfIdle);
        if (parts.opener().opensAhead()) {
            openAll();
        }
    }

    void adopt(Instance running) {
        all.add(running);
        closeIfIdle(running);
    }

    void forget(ZoneHandle lost) {
        all.removeIf(instance -> instance.zone.equals(lost));
    }

    /** A party goes over the capacity sooner than apart. */
    Instance enter(Terrain terrain, Optional<Instance> party) {
        int capacity = edition.data().capacityOf(terrain.name());
        List<Instance> running = of(terrain.name());
        return party.or(() -> running.stream()
                        .filter(instance -> instance.players < capacity)
                        .findFirst())
                .or(() -> all.size() < MAX_ZONES
                        ? Optional.empty()
                        : running.stream().min(Comparator.comparingInt(instance -> instance.players)))
                .orElseGet(() -> open(terrain))
                .enter();
    }

    void leave(Instance instance) {
        instance.players--;
        closeIfIdle(instance);
    }

    private boolean isSpare(Instance instance) {
        return instance.players == 0
                && (instance.number > 1 || !edition.terrains().containsKey(instance.map));
    }

    private void closeIfIdle(Instance instance) {
        long visits = instance.visits;
        if (isSpare(instance)) {
            parts.timer().accept(KEPT_EMPTY, () -> {
                if (instance.visits == visits && isSpare(instance) && all.remove(instance)) {
                    instance.zone.retire();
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
        long seed = edition.data().seed().orElse(parts.seed())
                + ((long) terrain.name().hashCode() << 32)
                + ((long) number << 20);
        var instance =
                new Instance(number, terrain.name(), parts.opener().open(edition, terrain, number, seed, outside));
        all.add(instance);
        return instance;
    }
}
