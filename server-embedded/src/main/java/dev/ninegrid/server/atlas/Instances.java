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
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The running zones. Each map has one at least, and another whenever those are full or stalled. */
final class Instances {
    private static final int MAX_ZONES = 1_000;

    /** A public instance's number says which saved zone it continues, so private ones keep out of their way. */
    private static final int FIRST_PRIVATE_NUMBER = MAX_ZONES + 1;

    private static final Duration KEPT_EMPTY = Duration.ofMinutes(1);

    /** A map gets no new zone while so many of its zones are stalled or have just failed, since that would fail too. */
    private static final int MAX_BROKEN = 3;

    private static final Duration FAILURE_COUNTS_FOR = Duration.ofMinutes(3);

    private final Atlas.Parts parts;
    private final Consumer<ZoneHandle> onFailure;
    private final List<Instance> failed = new ArrayList<>();
    private final Outside outside;
    private final List<Instance> all = new ArrayList<>();
    private Edition edition;

    Instances(Atlas.Parts parts, Outside outside, Edition edition, Consumer<ZoneHandle> onFailure) {
        this.onFailure = onFailure;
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
                .filter(terrain -> of(terrain.name()).stream().noneMatch(Instance::isPublic))
                .forEach(terrain -> open(terrain, ""));
    }

    /** A map that has been taken out runs on until its last player has left. */
    void change(Edition next) {
        for (Instance instance : all) {
            instance.map = next.nameOf(instance.map, edition);
            instance.zone.change(next, instance.map);
        }
        edition = next;
        failed.clear();
        all().forEach(this::closeIfIdle);
        if (parts.opener().opensAhead()) {
            openAll();
        }
    }

    void adopt(Instance running) {
        add(running);
        closeIfIdle(running);
    }

    private void add(Instance instance) {
        all.add(instance);
        var unused = instance.zone
                .failure()
                .thenRunAsync(
                        () -> {
                            failed.add(instance);
                            parts.timer().accept(FAILURE_COUNTS_FOR, () -> failed.remove(instance));
                            onFailure.accept(instance.zone);
                        },
                        parts.loop());
    }

    void forget(ZoneHandle lost) {
        all.removeIf(instance -> instance.zone.equals(lost));
    }

    /** A party goes over the capacity sooner than apart. Empty if the map has no zone that works, and can get none. */
    Optional<Instance> enter(Terrain terrain, Optional<Instance> party) {
        int capacity = edition.data().capacityOf(terrain.name());
        List<Instance> running =
                of(terrain.name()).stream().filter(Instance::isPublic).toList();
        List<Instance> working =
                running.stream().filter(instance -> !instance.zone.isStalled()).toList();
        long broken = running.size() - working.size() + failuresOf(terrain, "");
        boolean mayOpen = broken < MAX_BROKEN && (all.size() < MAX_ZONES || working.isEmpty());
        return party.filter(working::contains)
                .or(() -> working.stream()
                        .filter(instance -> instance.players < capacity)
                        .findFirst())
                .or(() -> mayOpen
                        ? Optional.of(open(terrain, ""))
                        : working.stream().min(Comparator.comparingInt(instance -> instance.players)))
                .map(Instance::enter);
    }

    /** A key's instance has no capacity. Empty if it is not open, and cannot be opened. */
    Optional<Instance> enterPrivate(Terrain terrain, String key) {
        return of(terrain.name()).stream()
                .filter(instance -> instance.key.equals(key))
                .findAny()
                .or(() -> all.size() < MAX_ZONES && failuresOf(terrain, key) < MAX_BROKEN
                        ? Optional.of(open(terrain, key))
                        : Optional.empty())
                .map(Instance::enter);
    }

    private long failuresOf(Terrain terrain, String key) {
        return failed.stream()
                .filter(instance -> instance.map.equals(terrain.name()) && instance.key.equals(key))
                .count();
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

    private Instance open(Terrain terrain, String key) {
        Set<Integer> taken =
                of(terrain.name()).stream().map(instance -> instance.number).collect(Collectors.toSet());
        int number = IntStream.iterate(key.isEmpty() ? 1 : FIRST_PRIVATE_NUMBER, next -> next + 1)
                .filter(free -> !taken.contains(free))
                .findFirst()
                .orElseThrow();
        // By map and number, so that one zone's numbers do not depend on which others have opened.
        long seed = edition.data().seed().orElse(parts.seed())
                + ((long) terrain.name().hashCode() << 32)
                + ((long) number << 20);
        var instance = new Instance(
                number, terrain.name(), key, parts.opener().open(edition, terrain, number, key, seed, outside));
        add(instance);
        return instance;
    }
}
