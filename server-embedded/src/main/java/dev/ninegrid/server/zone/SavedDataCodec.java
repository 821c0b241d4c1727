package dev.ninegrid.server.zone;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.server.saving.SavedData;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** Writes what is saved of a unit or a player into its data, and reads it back. */
final class SavedDataCodec {
    private static final String FROZEN = "frozen";
    private static final String SPEED = "speed";
    private static final String LAST_MESSAGE = "last_message";

    /** Present if the name is that of the unit's kind or object, and follows it. */
    private static final String INHERITS_NAME = "inherits_name";

    /** Lists the attributes that the rules have not set. Their values are written only for rankings and operators. */
    private static final String INHERITS = "inherits";

    private final Scene scene;

    SavedDataCodec(Scene scene) {
        this.scene = scene;
    }

    void write(Actor actor, SavedData data) {
        Map<String, Object> values = scene.migration.savedValuesOf(actor);
        Map<String, Object> inherited = scene.edition().rules().select(actor.firstValues, Attribute::isSaved);
        inherited.keySet().removeAll(values.keySet());
        values.putAll(inherited);
        data.put(SavedData.ATTRIBUTES, values);
        data.put(INHERITS, inherited.isEmpty() ? null : String.join(" ", inherited.keySet()));
        Map<String, Long> timers = actor.timersLeft();
        timers.replaceAll((name, frames) -> scene.calendar.millisIn(frames));
        data.put(SavedData.TIMERS, timers);
        data.put(SavedData.ITEMS, actor.items);
        data.put(FROZEN, actor.isFrozen() ? true : null);
        if (actor instanceof Avatar avatar) {
            writePlayer(avatar, data);
        } else {
            data.put(INHERITS_NAME, actor.hasOwnName ? null : true);
            data.put(SPEED, actor.ownSpeed().isPresent() ? actor.ownSpeed().getAsDouble() : null);
        }
    }

    private void writePlayer(Avatar avatar, SavedData data) {
        var cooldowns = new TreeMap<>(avatar.cooldowns);
        cooldowns.values().removeIf(frame -> frame <= scene.frame());
        cooldowns.replaceAll((action, frame) -> scene.calendar.millisIn(frame - scene.frame()));
        data.put(SavedData.COOLDOWNS, cooldowns);
        var inbox = new TreeMap<String, String>();
        avatar.inbox.forEach(body -> inbox.put(String.format(Locale.ROOT, "%04d", inbox.size()), body));
        data.put(SavedData.INBOX, inbox);
        data.put(LAST_MESSAGE, avatar.lastMessage == 0 ? null : avatar.lastMessage);
    }

    /** Call outside a handler. Timers that have run out meanwhile fire in the next frame, earliest first. */
    void read(Actor actor, SavedData data) {
        data.get(SavedData.TIMERS).entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .forEach(timer -> actor.startTimer(timer.getKey(), scene.calendar.framesUntil(timer.getValue())));
        actor.items.putAll(data.get(SavedData.ITEMS));
        double speed = NumberUtils.toDouble(data.get(SPEED).orElse(""), -1);
        actor.restrain(
                data.get(FROZEN).isPresent(), Actor.isSpeed(speed) ? OptionalDouble.of(speed) : OptionalDouble.empty());
        actor.applyPace();
        if (actor instanceof Avatar avatar) {
            data.get(SavedData.COOLDOWNS).forEach((action, millis) -> {
                if (millis > scene.calendar.millisIn(0)) {
                    avatar.cooldowns.put(action, scene.frame() + scene.calendar.framesUntil(millis));
                }
            });
            avatar.inbox.addAll(data.get(SavedData.INBOX).values());
            avatar.lastMessage = NumberUtils.toLong(data.get(LAST_MESSAGE).orElse(""), 0);
        }
        actor.hasOwnName = data.get(INHERITS_NAME).isEmpty();
        scene.migration.restore(actor, ownValuesIn(data));
    }

    /** The saved attributes that the rules have set. */
    static Map<String, Object> ownValuesIn(SavedData data) {
        Map<String, Object> values = data.get(SavedData.ATTRIBUTES);
        data.get(INHERITS).ifPresent(names -> Stream.of(names.split(" ")).forEach(values::remove));
        return values;
    }
}
