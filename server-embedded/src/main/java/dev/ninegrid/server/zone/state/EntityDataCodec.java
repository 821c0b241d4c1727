package dev.ninegrid.server.zone.state;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneClock;
import dev.ninegrid.server.zone.entity.ZoneContext;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** Writes the saved state of a unit or a player into its database row's data, and reads it back. */
final class EntityDataCodec {
    private static final String FROZEN = "frozen";
    private static final String SPEED = "speed";
    private static final String LAST_MESSAGE = "last_message";

    /** Present if the unit takes its name from its kind or its map object, and follows changes to that. */
    private static final String INHERITS_NAME = "inherits_name";

    /** Lists the attributes that the rules have not set. Their values are written only for rankings and operators. */
    private static final String INHERITS = "inherits";

    private final ZoneContext context;
    private final DataMigration migration;

    EntityDataCodec(ZoneContext context, DataMigration migration) {
        this.context = context;
        this.migration = migration;
    }

    void write(Entity entity, SavedData data) {
        Map<String, Object> values = migration.savedValuesOf(entity);
        Map<String, Object> inherited = context.game().rules().select(entity.initialValues(), Attribute::isSaved);
        inherited.keySet().removeAll(values.keySet());
        values.putAll(inherited);
        data.put(SavedData.ATTRIBUTES, values);
        data.put(INHERITS, inherited.isEmpty() ? null : String.join(" ", inherited.keySet()));
        Map<String, Long> timers = entity.timersLeft();
        timers.replaceAll((name, frames) -> context.clock().millisIn(frames));
        data.put(SavedData.TIMERS, timers);
        data.put(SavedData.ITEMS, entity.heldItems());
        data.put(FROZEN, entity.isFrozen() ? true : null);
        if (entity instanceof PlayerEntity player) {
            writePlayer(player, data);
        } else {
            data.put(INHERITS_NAME, entity.hasOwnName() ? null : true);
            data.put(SPEED, entity.ownSpeed().isPresent() ? entity.ownSpeed().getAsDouble() : null);
        }
    }

    private void writePlayer(PlayerEntity player, SavedData data) {
        data.put(SavedData.STORED_ITEMS, player.storage().items());
        var cooldowns = new TreeMap<>(player.cooldowns());
        cooldowns.values().removeIf(frame -> frame <= context.frame());
        cooldowns.replaceAll((action, frame) -> context.clock().millisIn(frame - context.frame()));
        data.put(SavedData.COOLDOWNS, cooldowns);
        var inbox = new TreeMap<String, String>();
        player.inbox().bodies().forEach(body -> inbox.put(String.format(Locale.ROOT, "%04d", inbox.size()), body));
        data.put(SavedData.INBOX, inbox);
        long lastMessage = player.inbox().lastNumber();
        data.put(LAST_MESSAGE, lastMessage == 0 ? null : lastMessage);
    }

    /**
     * Fills a new entity. Call outside a handler. Timers that have run out meanwhile fire in the next frame, earliest
     * first.
     */
    void read(Entity entity, SavedData data) {
        ZoneClock clock = context.clock();
        data.get(SavedData.TIMERS).entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .forEach(timer -> entity.scheduleTimer(timer.getKey(), clock.framesUntil(timer.getValue())));
        entity.loadItems(data.get(SavedData.ITEMS));
        double speed = NumberUtils.toDouble(data.get(SPEED).orElse(""), -1);
        entity.setSpeedOverrides(
                data.get(FROZEN).isPresent(),
                Entity.isValidSpeed(speed) ? OptionalDouble.of(speed) : OptionalDouble.empty());
        entity.applySpeed();
        if (entity instanceof PlayerEntity player) {
            player.storage().load(data.get(SavedData.STORED_ITEMS));
            data.get(SavedData.COOLDOWNS).forEach((action, millis) -> {
                if (millis > clock.millisIn(0)) {
                    player.loadCooldown(action, clock.frame() + clock.framesUntil(millis));
                }
            });
            player.inbox()
                    .load(
                            data.get(SavedData.INBOX).values(),
                            NumberUtils.toLong(data.get(LAST_MESSAGE).orElse(""), 0));
        }
        entity.setHasOwnName(data.get(INHERITS_NAME).isEmpty());
        migration.restore(entity, ownValuesIn(data));
    }

    /** The saved attributes that the rules have set, without the inherited ones. */
    static Map<String, Object> ownValuesIn(SavedData data) {
        Map<String, Object> values = data.get(SavedData.ATTRIBUTES);
        data.get(INHERITS).ifPresent(names -> Stream.of(names.split(" ")).forEach(values::remove));
        return values;
    }
}
