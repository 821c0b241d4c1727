package dev.ninegrid.server.zone.state;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** Writes what is saved of a unit or a player into its data, and reads it back. */
public final class EntityDataCodec {
    private static final String FROZEN = "frozen";
    private static final String SPEED = "speed";
    private static final String LAST_MESSAGE = "last_message";

    /** Present if the name is that of the unit's kind or object, and follows it. */
    private static final String INHERITS_NAME = "inherits_name";

    /** Lists the attributes that the rules have not set. Their values are written only for rankings and operators. */
    private static final String INHERITS = "inherits";

    private final ZoneContext context;

    public EntityDataCodec(ZoneContext context) {
        this.context = context;
    }

    public void write(Entity entity, SavedData data) {
        Map<String, Object> values = context.migration.savedValuesOf(entity);
        Map<String, Object> inherited = context.gameVersion().rules().select(entity.firstValues, Attribute::isSaved);
        inherited.keySet().removeAll(values.keySet());
        values.putAll(inherited);
        data.put(SavedData.ATTRIBUTES, values);
        data.put(INHERITS, inherited.isEmpty() ? null : String.join(" ", inherited.keySet()));
        Map<String, Long> timers = entity.timersLeft();
        timers.replaceAll((name, frames) -> context.calendar.millisIn(frames));
        data.put(SavedData.TIMERS, timers);
        data.put(SavedData.ITEMS, entity.items);
        data.put(FROZEN, entity.isFrozen() ? true : null);
        if (entity instanceof PlayerEntity playerEntity) {
            writePlayer(playerEntity, data);
        } else {
            data.put(INHERITS_NAME, entity.hasOwnName ? null : true);
            data.put(SPEED, entity.ownSpeed().isPresent() ? entity.ownSpeed().getAsDouble() : null);
        }
    }

    private void writePlayer(PlayerEntity playerEntity, SavedData data) {
        var cooldowns = new TreeMap<>(playerEntity.cooldowns);
        cooldowns.values().removeIf(frame -> frame <= context.frame());
        cooldowns.replaceAll((action, frame) -> context.calendar.millisIn(frame - context.frame()));
        data.put(SavedData.COOLDOWNS, cooldowns);
        var inbox = new TreeMap<String, String>();
        playerEntity.inbox.forEach(body -> inbox.put(String.format(Locale.ROOT, "%04d", inbox.size()), body));
        data.put(SavedData.INBOX, inbox);
        data.put(LAST_MESSAGE, playerEntity.lastMessage == 0 ? null : playerEntity.lastMessage);
    }

    /** Call outside a handler. Timers that have run out meanwhile fire in the next frame, earliest first. */
    public void read(Entity entity, SavedData data) {
        data.get(SavedData.TIMERS).entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .forEach(timer -> entity.startTimer(timer.getKey(), context.calendar.framesUntil(timer.getValue())));
        entity.items.putAll(data.get(SavedData.ITEMS));
        double speed = NumberUtils.toDouble(data.get(SPEED).orElse(""), -1);
        entity.restrain(
                data.get(FROZEN).isPresent(),
                Entity.isSpeed(speed) ? OptionalDouble.of(speed) : OptionalDouble.empty());
        entity.applyPace();
        if (entity instanceof PlayerEntity playerEntity) {
            data.get(SavedData.COOLDOWNS).forEach((action, millis) -> {
                if (millis > context.calendar.millisIn(0)) {
                    playerEntity.cooldowns.put(action, context.frame() + context.calendar.framesUntil(millis));
                }
            });
            playerEntity.inbox.addAll(data.get(SavedData.INBOX).values());
            playerEntity.lastMessage = NumberUtils.toLong(data.get(LAST_MESSAGE).orElse(""), 0);
        }
        entity.hasOwnName = data.get(INHERITS_NAME).isEmpty();
        context.migration.restore(entity, ownValuesIn(data));
    }

    /** The saved attributes that the rules have set. */
    static Map<String, Object> ownValuesIn(SavedData data) {
        Map<String, Object> values = data.get(SavedData.ATTRIBUTES);
        data.get(INHERITS).ifPresent(names -> Stream.of(names.split(" ")).forEach(values::remove));
        return values;
    }
}
