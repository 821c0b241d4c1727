package dev.ninegrid.server.rerun;

import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.server.zone.recording.PrivateStateTracker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares a zone's private state with the recorded one, frame by frame. It looks only at units that have changed. */
final class PrivateStateComparison {
    private final PrivateStateTracker actual;
    private final Map<Integer, Map<String, Object>> recorded = new HashMap<>();
    private final Set<Integer> differing = new TreeSet<>();

    PrivateStateComparison(PrivateStateTracker actual) {
        this.actual = actual;
    }

    /** Call when the step's frame has been sent. */
    void update(Tape.Step step) {
        if (step.getBaseline()) {
            differing.addAll(recorded.keySet());
            recorded.clear();
        }
        for (Tape.StateChange change : step.getChangesList()) {
            Map<String, Object> fields = recorded.computeIfAbsent(change.getUnit(), first -> new HashMap<>());
            fields.putAll(AttributeCodec.decode(change.getSetMap()));
            change.getRemovedList().forEach(fields::remove);
            differing.add(change.getUnit());
        }
        actual.takeChanges().forEach(change -> differing.add(change.getUnit()));
        differing.removeIf(unit -> !actual.exists(unit) || actual.fieldsOf(unit).equals(recordedFieldsOf(unit)));
    }

    private Map<String, Object> recordedFieldsOf(int unit) {
        return recorded.getOrDefault(unit, Map.of());
    }

    /** Ordered by unit and field. */
    List<PrivateStateTracker.Difference> differences() {
        var differences = new ArrayList<PrivateStateTracker.Difference>();
        for (int unit : differing) {
            Map<String, Object> before = recordedFieldsOf(unit);
            Map<String, Object> now = actual.fieldsOf(unit);
            Stream.concat(before.keySet().stream(), now.keySet().stream())
                    .distinct()
                    .sorted()
                    .filter(field -> !Objects.equals(before.get(field), now.get(field)))
                    .forEach(field -> differences.add(new PrivateStateTracker.Difference(
                            unit, field, textOf(before.get(field)), textOf(now.get(field)))));
        }
        return differences;
    }

    private static @Nullable String textOf(@Nullable Object value) {
        return value == null ? null : value.toString();
    }
}
