package dev.ninegrid.launcher.bots;

import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.Locale;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** What the bots of a load test do. */
public enum LoadScenario {
    /** Anywhere on the map, so bots spread out and keep crossing cells. */
    TOWN,
    /** Near where it spawned, so everyone sees everyone. */
    CROWD,
    /** As in town, and with each click it answers any open dialog and tries one of the game's actions. */
    GAME,
    /** As in town, and with each click it says a line to those nearby. */
    CHAT,
    /** As in town, and all links break at once, again and again. */
    RECONNECT_STORM,
    /** The bots stand still. */
    IDLE;

    private static final int CROWD_REACH = 12 * Position.PER_TILE;

    /** The name as it is typed on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /**
     * The thresholds that always apply. Without them, the test would pass even if the feature under test did not work
     * at all.
     */
    Stream<MetricThreshold> thresholds() {
        return this == CHAT
                ? Stream.of(
                        new MetricThreshold(LoadMetric.LINES_SAID, false, 1),
                        new MetricThreshold(LoadMetric.LINES_FAILED, true, 0))
                : Stream.empty();
    }

    Optional<Position> pickGoal(Bounds map, Position home, RandomGenerator random) {
        return switch (this) {
            case TOWN, GAME, CHAT, RECONNECT_STORM ->
                Optional.of(new Position(
                        random.nextInt(map.minX(), map.maxX() + 1), random.nextInt(map.minY(), map.maxY() + 1)));
            case CROWD ->
                Optional.of(map.clamp(new Position(
                        home.x() + random.nextInt(-CROWD_REACH, CROWD_REACH),
                        home.y() + random.nextInt(-CROWD_REACH, CROWD_REACH))));
            case IDLE -> Optional.empty();
        };
    }
}
