package dev.ninegrid.client.status;

import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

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

    /** One field of one unit, as each side had it. The field is "presence" where one side lacked the unit. */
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
                differences.addAll(UnitComparison.of(here, there));
            } else if (here != null) {
                differences.add(UnitComparison.presence(here, true));
            } else if (there != null) {
                differences.add(UnitComparison.presence(there, false));
            }
        }
        return differences;
    }

    /** Says when the checksum failed, and lists the first differences. */
    public UserMessage message() {
        UserMessage listed = differences.isEmpty()
                ? UserMessage.of("later commands had already overwritten the fault")
                : UserMessage.join(
                        "; ",
                        differences.stream()
                                .limit(DIFFERENCES_IN_TEXT)
                                .map(Difference::message)
                                .toList());
        int unlisted = differences.size() - DIFFERENCES_IN_TEXT;
        return UserMessage.sentences(
                UserMessage.of("Desync in cell %s at frame %d.", cell, frame),
                UserMessage.of(
                        "In frame %d, %s.",
                        comparedAt, unlisted > 0 ? UserMessage.of("%s; and %d more", listed, unlisted) : listed));
    }

    @Override
    public String toString() {
        return message().english();
    }
}
