package dev.ninegrid.server.directory;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.zone.ZoneHandle;
import dev.ninegrid.server.zone.player.DirectoryLink;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The running zones, and the choice of one for each player. A map gets another when its zones are full or stalled. */
final class ZoneInstances {
    private static final int MAX_ZONES = Protocol.FIRST_PRIVATE_INSTANCE - 1;

    private static final Duration KEPT_EMPTY = Duration.ofMinutes(1);

    /** A map gets no new zone while this many of its zones are stalled or have just failed, since it would fail too. */
    private static final int MAX_BROKEN = 3;

    private static final Duration FAILURE_COUNTS_FOR = Duration.ofMinutes(3);

    private final DirectoryDependencies dependencies;
    private final Consumer<ZoneHandle> onFailure;
    private final List<ZoneInstance> failed = new ArrayList<>();
    private final DirectoryLink callbacks;
    private final List<ZoneInstance> all = new ArrayList<>();
    private GameVersion gameVersion;

    ZoneInstances(
            DirectoryDependencies dependencies,
            DirectoryLink callbacks,
            GameVersion gameVersion,
            Consumer<ZoneHandle> onFailure) {
        this.onFailure = onFailure;
        this.dependencies = dependencies;
        this.callbacks = callbacks;
        this.gameVersion = gameVersion;
    }

    GameVersion gameVersion() {
        return gameVersion;
    }

    List<ZoneInstance> all() {
        return List.copyOf(all);
    }

    List<ZoneInstance> of(String map) {
        return all.stream().filter(instance -> instance.map.equals(map)).toList();
    }

    private void openAll() {
        gameVersion.maps().values().stream()
                .filter(zoneMap -> of(zoneMap.name()).stream().noneMatch(ZoneInstance::isPublic))
                .forEach(zoneMap -> open(zoneMap, ""));
    }

    /** Switches to a new game version. A zone whose map was removed keeps running until its last player has left. */
    void change(GameVersion next) {
        for (ZoneInstance instance : all) {
            instance.map = next.nameOf(instance.map, gameVersion);
            instance.zone.reload(next, instance.map);
        }
        gameVersion = next;
        failed.clear();
        all().forEach(this::closeIfIdle);
        if (dependencies.opener().opensEagerly()) {
            openAll();
        }
    }

    void adopt(ZoneInstance running) {
        add(running);
        closeIfIdle(running);
    }

    private void add(ZoneInstance instance) {
        all.add(instance);
        var unused = instance.zone
                .failure()
                .thenRunAsync(
                        () -> {
                            failed.add(instance);
                            dependencies.timer().accept(FAILURE_COUNTS_FOR, () -> failed.remove(instance));
                            onFailure.accept(instance.zone);
                        },
                        dependencies.loop());
    }

    void forget(ZoneHandle lost) {
        all.removeIf(instance -> instance.zone.equals(lost));
    }

    /**
     * Picks a public zone for a player. Keeping a party together takes priority over the map's capacity. Empty if the
     * map has no working zone and none can be opened.
     */
    Optional<ZoneInstance> enter(ZoneMap zoneMap, Optional<ZoneInstance> party) {
        int capacity = gameVersion.data().map(zoneMap.name()).capacity();
        List<ZoneInstance> running =
                of(zoneMap.name()).stream().filter(ZoneInstance::isPublic).toList();
        List<ZoneInstance> working =
                running.stream().filter(instance -> !instance.zone.isStalled()).toList();
        long broken = running.size() - working.size() + failuresOf(zoneMap, "");
        boolean mayOpen = broken < MAX_BROKEN && (all.size() < MAX_ZONES || working.isEmpty());
        return party.filter(working::contains)
                .or(() -> working.stream()
                        .filter(instance -> instance.players < capacity)
                        .findFirst())
                .or(() -> mayOpen
                        ? Optional.of(open(zoneMap, ""))
                        : working.stream().min(Comparator.comparingInt(instance -> instance.players)))
                .map(ZoneInstance::enter);
    }

    /**
     * Picks the private zone with that key, which has no player limit. Empty if it is not open and cannot be opened.
     */
    Optional<ZoneInstance> enterPrivate(ZoneMap zoneMap, String key) {
        return of(zoneMap.name()).stream()
                .filter(instance -> instance.key.equals(key))
                .findAny()
                .or(() -> all.size() < MAX_ZONES && failuresOf(zoneMap, key) < MAX_BROKEN
                        ? Optional.of(open(zoneMap, key))
                        : Optional.empty())
                .map(ZoneInstance::enter);
    }

    private long failuresOf(ZoneMap zoneMap, String key) {
        return failed.stream()
                .filter(instance -> instance.map.equals(zoneMap.name()) && instance.key.equals(key))
                .count();
    }

    void leave(ZoneInstance instance) {
        instance.players--;
        closeIfIdle(instance);
    }

    private boolean isSpare(ZoneInstance instance) {
        return instance.players == 0
                && (instance.number > 1 || !gameVersion.maps().containsKey(instance.map));
    }

    private void closeIfIdle(ZoneInstance instance) {
        long arrivals = instance.arrivals;
        if (isSpare(instance)) {
            dependencies.timer().accept(KEPT_EMPTY, () -> {
                if (instance.arrivals == arrivals && isSpare(instance) && all.remove(instance)) {
                    instance.zone.retire();
                }
            });
        }
    }

    private ZoneInstance open(ZoneMap zoneMap, String key) {
        Set<Integer> taken =
                of(zoneMap.name()).stream().map(instance -> instance.number).collect(Collectors.toSet());
        int number = IntStream.iterate(key.isEmpty() ? 1 : Protocol.FIRST_PRIVATE_INSTANCE, next -> next + 1)
                .filter(free -> !taken.contains(free))
                .findFirst()
                .orElseThrow();
        // Derived from map and number, so that a zone's random numbers do not depend on which other zones have opened.
        long seed = gameVersion.data().seed().orElse(dependencies.seed())
                + ((long) zoneMap.name().hashCode() << 32)
                + ((long) number << 20);
        var instance = new ZoneInstance(
                number,
                zoneMap.name(),
                key,
                dependencies.opener().open(gameVersion, zoneMap, number, key, seed, callbacks));
        add(instance);
        return instance;
    }
}
