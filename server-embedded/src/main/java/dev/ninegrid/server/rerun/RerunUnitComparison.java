package dev.ninegrid.server.rerun;

import dev.ninegrid.server.zone.recording.PrivateStateTracker.Difference;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares what viewers were told of a zone's units with what they would be told now. */
final class RerunUnitComparison {
    static final String EXISTENCE = "existence";
    static final String POSITION = "position";

    private RerunUnitComparison() {}

    /** The differences, in the order of the units' ids. */
    static List<Difference> between(Map<Integer, Unit> recorded, List<Unit> actual) {
        if (recorded.size() == actual.size()
                && actual.stream().allMatch(unit -> unit.equals(recorded.get(unit.id())))) {
            return List.of();
        }
        Map<Integer, Unit> actualById = actual.stream().collect(Collectors.toMap(Unit::id, unit -> unit));
        var ids = new TreeSet<>(recorded.keySet());
        ids.addAll(actualById.keySet());
        var differences = new ArrayList<Difference>();
        for (int id : ids) {
            Unit then = recorded.get(id);
            Unit now = actualById.get(id);
            if (then == null || now == null || !then.kind().equals(now.kind())) {
                differences.add(new Difference(id, EXISTENCE, existenceOf(then), existenceOf(now)));
            } else {
                compare(then, now, differences);
            }
        }
        return differences;
    }

    private static void compare(Unit then, Unit now, List<Difference> differences) {
        var fields = new Fields(then, now, differences);
        var attributes = new TreeSet<>(then.attributes().keySet());
        attributes.addAll(now.attributes().keySet());
        attributes.forEach(name -> fields.compare(
                "attribute " + name, unit -> text(unit.attributes().get(name))));
        fields.compare(POSITION, unit -> text(unit.position()));
        fields.compare("walk", unit -> text(unit.motion()));
        fields.compare("facing", unit -> unit.facing() + " degrees");
        fields.compare("name", Unit::name);
        fields.compare("look", unit -> Integer.toString(unit.look()));
        fields.compare("hidden", unit -> Boolean.toString(unit.hidden()));
        fields.compare("away", unit -> Boolean.toString(unit.away()));
        fields.compare("AOI cell", unit -> unit.cell().toString());
    }

    private record Fields(Unit then, Unit now, List<Difference> differences) {
        void compare(String field, Function<Unit, @Nullable String> value) {
            if (!Objects.equals(value.apply(then), value.apply(now))) {
                differences.add(new Difference(then.id(), field, value.apply(then), value.apply(now)));
            }
        }
    }

    private static @Nullable String existenceOf(@Nullable Unit unit) {
        return unit == null ? null : unit.kind() + " at " + text(unit.position());
    }

    private static @Nullable String text(@Nullable Object value) {
        if (value instanceof Position position) {
            return "(" + position.tileX() + ", " + position.tileY() + ")";
        } else if (value instanceof Motion motion) {
            return "%s from %s to %s, at %s tiles a frame and %s tiles along"
                    .formatted(
                            motion.pushed() ? "pushed" : "walking",
                            text(motion.from()),
                            motion.waypoints().stream()
                                    .map(RerunUnitComparison::text)
                                    .collect(Collectors.joining(", ")),
                            (double) motion.speed() / Position.PER_TILE,
                            (double) motion.travelled() / Position.PER_TILE);
        }
        return value instanceof String text ? '"' + text + '"' : Objects.toString(value, null);
    }
}
