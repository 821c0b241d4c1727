package dev.ninegrid.server.rerun;

import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.server.game.rules.Cause;
import dev.ninegrid.server.zone.debug.CauseText;
import dev.ninegrid.server.zone.history.ChangeHistory;
import dev.ninegrid.server.zone.history.ValueChange;
import dev.ninegrid.server.zone.history.ValueKey;
import dev.ninegrid.server.zone.recording.PrivateStateTracker.Difference;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one frame differs from the recorded one.
 *
 * @param values those that a handler changed in this frame come first, in the order of the changes
 */
public record FrameDifference(long frame, List<DifferingValue> values) {
    private static final int MAX_DESCRIBED = 10;

    private static final Map<String, Function<String, ValueKey>> KEYS =
            Map.of("attribute ", ValueKey::attribute, "item ", ValueKey::item, "stored item ", ValueKey::storedItem);

    /**
     * One field of a unit or of the zone.
     *
     * @param recorded null if it had no value, as is {@code actual}
     * @param lastChange the last change to it in this run, if one is known
     */
    public record DifferingValue(
            String holder,
            String field,
            @Nullable String recorded,
            @Nullable String actual,
            @Nullable ValueChange lastChange) {}

    /** @param units the recorded units, and those of this run */
    static FrameDifference of(long frame, List<Difference> differences, List<Unit> units, ChangeHistory history) {
        return new FrameDifference(
                frame,
                differences.stream()
                        .map(one -> new DifferingValue(
                                nameOf(one.unit(), units),
                                one.field(),
                                one.recorded(),
                                one.actual(),
                                lastChangeOf(one, frame, history).orElse(null)))
                        .sorted(Comparator.comparingLong(value ->
                                value.lastChange() != null && value.lastChange().frame() >= frame
                                        ? value.lastChange().order()
                                        : Long.MAX_VALUE))
                        .toList());
    }

    private static String nameOf(int id, List<Unit> units) {
        return id == ChangeHistory.ZONE
                ? "The zone"
                : units.stream()
                        .filter(unit -> unit.id() == id)
                        .findFirst()
                        .map(unit -> DebugText.name(unit) + (unit.isPlayer() ? " #" + id : ""))
                        .orElse("Unit #" + id);
    }

    private static Optional<ValueChange> lastChangeOf(Difference difference, long frame, ChangeHistory history) {
        return keyOf(difference.field())
                .flatMap(key -> history.of(difference.unit()).flatMap(changes -> changes.latest(key)))
                .filter(change -> change.frame() >= frame || isStillTheCause(change));
    }

    /** A unit has walked since an earlier teleport, and restoring the checkpoint is not the rules' doing. */
    private static boolean isStillTheCause(ValueChange earlier) {
        return earlier.cause() instanceof Cause.ByHandler && !earlier.key().equals(ValueKey.POSITION);
    }

    private static Optional<ValueKey> keyOf(String field) {
        return switch (field) {
            case RerunUnitComparison.EXISTENCE -> Optional.of(ValueKey.EXISTENCE);
            case RerunUnitComparison.POSITION -> Optional.of(ValueKey.POSITION);
            default ->
                KEYS.entrySet().stream()
                        .filter(kind -> field.startsWith(kind.getKey()))
                        .findAny()
                        .map(kind -> kind.getValue()
                                .apply(field.substring(kind.getKey().length())));
        };
    }

    /** Lines that give each value as it was and as it is, and what changed it. They are safe for a terminal. */
    public List<String> describe() {
        var lines = new ArrayList<String>();
        values.stream().limit(MAX_DESCRIBED).flatMap(this::describe).forEach(lines::add);
        if (values.size() > MAX_DESCRIBED) {
            lines.add("  And " + DebugText.count(values.size() - MAX_DESCRIBED, "more value") + ".");
        }
        return lines;
    }

    private Stream<String> describe(DifferingValue value) {
        var lines = new ArrayList<String>();
        lines.add("  " + UntrustedText.clean(value.holder() + ", " + value.field()));
        lines.add("    recorded: " + shown(value.recorded()));
        lines.add("    now:      " + shown(value.actual()));
        ValueChange change = value.lastChange();
        if (change != null) {
            lines.add("    " + (change.frame() >= frame ? "changed" : "last changed in frame " + change.frame())
                    + " by " + UntrustedText.clean(CauseText.of(change.cause()).english() + lineOf(change)));
        }
        return lines.stream();
    }

    private static String lineOf(ValueChange change) {
        if (change.line() != null) {
            return ", at " + change.line();
        }
        return change.cause() instanceof Cause.ByHandler call
                ? ", registered at " + call.handler().site()
                : "";
    }

    private static String shown(@Nullable String value) {
        return value == null ? "none" : UntrustedText.clean(value);
    }
}
