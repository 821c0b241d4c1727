package dev.ninegrid.client.status;

import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a replica differed from the server.
 *
 * @param frame the frame in which a checksum first failed
 * @param cell the cell whose checksum failed
 * @param comparedAt the frame of the snapshot that the replica was compared with
 * @param differences empty if later commands had overwritten the fault by then
 */
public record DesyncReport(long frame, Cell cell, long comparedAt, List<Difference> differences) {
    private static final int DIFFERENCES_IN_TEXT = 8;

    public DesyncReport {
        differences = List.copyOf(differences);
    }

    /** One field of one unit, as each side had it. The field is UserMessage.of("presence") where one side lacked the unit. */
    public record Difference(int unitId, String unitName, UserMessage field, UserMessage client, UserMessage server) {
        public UserMessage message() {
            return UserMessage.of(
                    "unit %d (%s): %s is %s here but %s on the server", unitId, unitName, field, client, server);
        }

        @Override
        public String toString() {
            return message().english();
        }
    }

    public static List<Difference> compare(Map<Integer, Unit> client, Map<Integer, Unit> server) {
        var ids = new TreeSet<>(client.keySet());
        ids.addAll(server.keySet());
        var differences = new ArrayList<Difference>();
        for (int id : ids) {
            Unit here = client.get(id);
            Unit there = server.get(id);
            if (here != null && there != null) {
                compare(here, there, UserMessage.of("name"), Unit::name, differences);
                compare(here, there, UserMessage.of("look"), Unit::look, differences);
                compare(here, there, UserMessage.of("position"), Unit::position, differences);
                compare(here, there, UserMessage.of("facing"), Unit::facing, differences);
                compare(here, there, UserMessage.of("motion"), Unit::motion, differences);
                compare(here, there, UserMessage.of("cell"), Unit::cell, differences);
                compare(here, there, UserMessage.of("away"), Unit::away, differences);
                compare(here, there, UserMessage.of("kind"), Unit::kind, differences);
                Stream.of(here, there)
                        .flatMap(unit -> unit.attributes().keySet().stream())
                        .distinct()
                        .sorted()
                        .forEach(name -> compare(
                                here,
                                there,
                                UserMessage.of("attribute %s", name),
                                unit -> unit.attributes().get(name),
                                differences));
            } else if (here != null) {
                differences.add(new Difference(
                        id,
                        here.name(),
                        UserMessage.of("presence"),
                        UserMessage.of("in view"),
                        UserMessage.of("not in view")));
            } else if (there != null) {
                differences.add(new Difference(
                        id,
                        there.name(),
                        UserMessage.of("presence"),
                        UserMessage.of("not in view"),
                        UserMessage.of("in view")));
            }
        }
        return differences;
    }

    private static void compare(
            Unit client, Unit server, UserMessage field, Function<Unit, @Nullable Object> read, List<Difference> out) {
        Object here = read.apply(client);
        Object there = read.apply(server);
        if (!Objects.equals(here, there)) {
            out.add(new Difference(
                    server.id(),
                    server.name(),
                    field,
                    UserMessage.plain(Objects.toString(here, "none")),
                    UserMessage.plain(Objects.toString(there, "none"))));
        }
    }

    @Override
    public String toString() {
        String heading = "Desync in cell %s at frame %d. At frame %d, ".formatted(cell, frame, comparedAt);
        if (differences.isEmpty()) {
            return heading + "nothing differed any more.";
        }
        int unlisted = differences.size() - DIFFERENCES_IN_TEXT;
        return differences.stream()
                .limit(DIFFERENCES_IN_TEXT)
                .map(Difference::toString)
                .collect(Collectors.joining("; ", heading, unlisted > 0 ? "; and " + unlisted + " more." : "."));
    }
}
