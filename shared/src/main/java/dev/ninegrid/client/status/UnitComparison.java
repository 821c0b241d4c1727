package dev.ninegrid.client.status;

import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the fields in which a replica's unit differs from the server's, with their values in words. */
final class UnitComparison {
    private final Unit client;
    private final Unit server;
    private final List<DesyncReport.Difference> differences = new ArrayList<>();

    private UnitComparison(Unit client, Unit server) {
        this.client = client;
        this.server = server;
    }

    static List<DesyncReport.Difference> of(Unit client, Unit server) {
        var comparison = new UnitComparison(client, server);
        comparison.compareFields();
        comparison.compareMotion();
        comparison.compareAttributes();
        return comparison.differences;
    }

    /** A unit that only one side has. */
    static DesyncReport.Difference presence(Unit unit, boolean onClient) {
        UserMessage present = UserMessage.of("in view");
        UserMessage absent = UserMessage.of("not in view");
        return new DesyncReport.Difference(
                unit.id(),
                nameOf(unit),
                UserMessage.of("presence"),
                onClient ? present : absent,
                onClient ? absent : present);
    }

    private void compareFields() {
        compare(UserMessage.of("name"), client, server, Unit::name);
        compare(UserMessage.of("look"), client, server, Unit::look);
        compare(UserMessage.of("position"), client, server, Unit::position);
        compare(UserMessage.of("facing"), client, server, unit -> UserMessage.plain(unit.facing() + "°"));
        compare(
                UserMessage.of("cell"),
                client,
                server,
                unit -> UserMessage.plain(unit.cell().toString()));
        compare(
                UserMessage.of("connection"),
                client,
                server,
                unit -> unit.away() ? UserMessage.of("dropped") : UserMessage.of("up"));
        compare(
                UserMessage.of("visibility"),
                client,
                server,
                unit -> unit.hidden() ? UserMessage.of("hidden") : UserMessage.of("visible"));
        compare(UserMessage.of("kind"), client, server, Unit::kind);
    }

    private void compareMotion() {
        Motion here = client.motion();
        Motion there = server.motion();
        if (here == null || there == null || here.pushed() != there.pushed()) {
            compare(UserMessage.of("motion"), client, server, unit -> describe(unit.motion()));
            return;
        }
        compare(
                UserMessage.of("speed"),
                here,
                there,
                motion -> UserMessage.of("%s tiles/s", tiles((long) motion.speed() * FrameRate.PER_SECOND)));
        compare(UserMessage.of("start of the current leg"), here, there, Motion::from);
        compare(
                UserMessage.of("distance along the current leg"),
                here,
                there,
                motion -> UserMessage.of("%s tiles", tiles(motion.travelled())));
        // Later waypoints usually differ only as a result of the first that does.
        int same = 0;
        while (same < Math.min(here.waypoints().size(), there.waypoints().size())
                && here.waypoints().get(same).equals(there.waypoints().get(same))) {
            same++;
        }
        int index = same;
        compare(
                UserMessage.of("waypoint %d", index + 1),
                here,
                there,
                motion -> index < motion.waypoints().size() ? motion.waypoints().get(index) : null);
    }

    private void compareAttributes() {
        Stream.of(client, server)
                .flatMap(unit -> unit.attributes().keySet().stream())
                .distinct()
                .sorted()
                .forEach(name -> compare(
                        UserMessage.of("attribute %s", name),
                        client,
                        server,
                        unit -> unit.attributes().get(name)));
    }

    private <T> void compare(UserMessage field, T here, T there, Function<T, @Nullable Object> read) {
        Object onClient = read.apply(here);
        Object onServer = read.apply(there);
        if (!Objects.equals(onClient, onServer)) {
            differences.add(new DesyncReport.Difference(
                    server.id(), nameOf(server), field, wordsOf(onClient), wordsOf(onServer)));
        }
    }

    private static UserMessage wordsOf(@Nullable Object value) {
        if (value == null) {
            return UserMessage.of("absent");
        }
        return value instanceof UserMessage words
                ? words
                : UserMessage.plain(value instanceof String ? "\"" + value + "\"" : value.toString());
    }

    private static UserMessage describe(@Nullable Motion motion) {
        if (motion == null) {
            return UserMessage.of("standing still");
        }
        return motion.pushed()
                ? UserMessage.of("a knockback to %s", motion.last())
                : UserMessage.of("a walk to %s", motion.last());
    }

    /** Unrounded, since two sides may differ by a thousandth of a tile. */
    private static String tiles(long distance) {
        return Double.toString((double) distance / Position.PER_TILE);
    }

    private static String nameOf(Unit unit) {
        return unit.name().isEmpty() ? unit.kind() : unit.name();
    }
}
