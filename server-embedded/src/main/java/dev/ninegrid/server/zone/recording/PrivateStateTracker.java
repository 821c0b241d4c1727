package dev.ninegrid.server.zone.recording;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.server.zone.entity.AttributeHolder;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Follows the state that a recording's frames do not show, as named fields of each unit and of the zone. A recording
 * holds their changes, so that a later run can name the first one that differs.
 */
public final class PrivateStateTracker {
    /** Stands for the zone where a unit's id is expected. */
    public static final int ZONE = 0;

    /** The field of the zone that changes with each random number that is drawn. */
    public static final String RANDOM_FIELD = "random generator";

    private final ZoneContext context;
    private final Map<Integer, Map<String, Object>> known = new HashMap<>();
    private boolean readsAll = true;

    /**
     * A field whose value is not the recorded one. A value is null if the field is not there.
     *
     * @param field such as "attribute gold", "item gem" or "timer respawn"
     */
    public record Difference(
            int unit,
            String field,
            @Nullable String recorded,
            @Nullable String actual) {}

    public PrivateStateTracker(ZoneContext context) {
        this.context = context;
    }

    /** Makes the next {@link #takeChanges} list every field. */
    void reset() {
        known.clear();
        readsAll = true;
    }

    /** What has changed since the last call. It reads only the units that have been touched. */
    public List<Tape.StateChange> takeChanges() {
        var changes = new ArrayList<Tape.StateChange>();
        List<Entity> entities = context.entities().all();
        if (context.api().takeTouched() || readsAll || !drawsAreKnown()) {
            compare(ZONE, fieldsOfZone(), changes);
        }
        for (Entity entity : entities) {
            if (entity.takeTouched() || readsAll) {
                compare(entity.id(), fieldsOf(entity), changes);
            }
        }
        readsAll = false;
        if (known.size() > 2 * (entities.size() + 1)) {
            known.keySet().removeIf(id -> !exists(id));
        }
        return changes;
    }

    public boolean exists(int unit) {
        return unit == ZONE || context.entities().withId(unit) != null;
    }

    /** As of the last {@link #takeChanges}. */
    public Map<String, Object> fieldsOf(int unit) {
        return known.getOrDefault(unit, Map.of());
    }

    private void compare(int unit, Map<String, Object> now, List<Tape.StateChange> changes) {
        Map<String, Object> before = fieldsOf(unit);
        if (now.equals(before)) {
            return;
        }
        known.put(unit, now);
        var changed = new TreeMap<>(now);
        changed.entrySet().removeIf(field -> field.getValue().equals(before.get(field.getKey())));
        changes.add(Tape.StateChange.newBuilder()
                .setUnit(unit)
                .putAllSet(AttributeCodec.encode(changed))
                .addAllRemoved(before.keySet().stream()
                        .filter(name -> !now.containsKey(name))
                        .toList())
                .build());
    }

    private boolean drawsAreKnown() {
        return randomState().equals(fieldsOf(ZONE).get(RANDOM_FIELD));
    }

    private String randomState() {
        return Long.toHexString(context.random().state());
    }

    private Map<String, Object> fieldsOfZone() {
        Map<String, Object> fields = attributesAndTimers(context.api(), attribute -> true);
        fields.put(RANDOM_FIELD, randomState());
        return fields;
    }

    private static Map<String, Object> fieldsOf(Entity entity) {
        Map<String, Object> fields =
                attributesAndTimers(entity, attribute -> attribute.visibility() != Attribute.Visibility.ALL);
        entity.heldItems().forEach((item, count) -> fields.put("item " + item, count));
        entity.ownSpeed().ifPresent(speed -> fields.put("speed", speed));
        if (entity.isFrozen()) {
            fields.put("frozen", true);
        }
        if (entity instanceof PlayerEntity player) {
            player.storage().items().forEach((item, count) -> fields.put("stored item " + item, count));
            player.cooldowns().forEach((action, frame) -> fields.put("cooldown " + action, "until frame " + frame));
        }
        return fields;
    }

    private static Map<String, Object> attributesAndTimers(AttributeHolder holder, Predicate<Attribute<?>> wanted) {
        var fields = new TreeMap<String, Object>();
        holder.valuesOf(wanted).forEach((name, value) -> fields.put("attribute " + name, value));
        holder.timers().forEach(timer -> fields.put("timer " + timer.name(), "due in frame " + timer.frame()));
        return fields;
    }
}
