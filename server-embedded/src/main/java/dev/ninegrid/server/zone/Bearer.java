package dev.ninegrid.server.zone;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Holder;
import dev.ninegrid.server.rules.Arguments;
import dev.ninegrid.server.rules.Rulebook;
import dev.ninegrid.server.rules.Transaction;
import dev.ninegrid.world.Frames;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The attributes and timers of a unit or a zone. Values go by name and are of the JDK's types, so no reload disturbs them. */
abstract class Bearer implements Holder {
    private static final String TIMER_NAME = "A timer's name";
    private static final int MAX_TIMERS = 10_000;
    static final Duration LONGEST_TIMER = Duration.ofDays(3_650);

    /** Those that the rules have set. */
    final Map<String, Object> values = new HashMap<>();

    /** What {@code game.json} and the map give the attributes that the rules have not set. */
    Map<String, Object> firstValues = Map.of();

    /** Saved values that the present rules have no use for. They are saved again as they are. */
    Map<String, Object> keptAside = Map.of();

    private final Map<String, Timers.Timer> timers = new LinkedHashMap<>();

    abstract Scene scene();

    /** Whether an order is to be carried out. It throws on any thread but the zone's. */
    abstract boolean obeys();

    /** Tells those who may know the attribute. */
    abstract void changed(Attribute<?> declared, Object value);

    /** Something that is saved has changed. A rollback leaves the mark, which costs a needless write at most. */
    abstract void markUnsaved();

    abstract Event.Timer eventOf(String timer);

    final Transaction transaction() {
        return scene().referee.transaction;
    }

    /** Those that are set and the first ones, as far as they are declared and pass the test. */
    final Map<String, Object> valuesOf(Predicate<Attribute<?>> wanted) {
        Rulebook rules = scene().edition().rules();
        Map<String, Object> selected = rules.select(firstValues, wanted);
        selected.putAll(rules.select(values, wanted));
        return selected;
    }

    @Override
    public <T> T get(Attribute<T> attribute) {
        Attribute<?> declared = scene().declared(attribute);
        Object own = values.get(attribute.name());
        Object value = own != null ? own : firstValues.get(attribute.name());
        return attribute.type().cast(attribute.type().isInstance(value) ? value : declared.defaultValue());
    }

    @Override
    public <T> void set(Attribute<T> attribute, T value) {
        Attribute<?> declared = scene().declared(attribute);
        T checked = attribute.type().cast(Arguments.require(value, "An attribute's value"));
        Rulebook.check(attribute, checked);
        String name = attribute.name();
        Object before = values.get(name);
        if (checked.equals(before)) {
            return;
        }
        transaction().onRollback(() -> values.compute(name, (same, now) -> before));
        values.put(name, checked);
        // A unit that has gone keeps the value as part of its last state.
        if (obeys()) {
            changed(declared, checked);
            if (declared.isSaved()) {
                markUnsaved();
            }
        }
    }

    @Override
    public void startTimer(String name, Duration delay) {
        Arguments.requireText(name, TIMER_NAME, Rulebook.MAX_TEXT_LENGTH);
        if (Arguments.require(delay, "A timer's delay").compareTo(LONGEST_TIMER) > 0
                || (timers.size() >= MAX_TIMERS && !hasTimer(name))) {
            throw new IllegalArgumentException("A unit or zone may have %d timers, of up to %d days."
                    .formatted(MAX_TIMERS, LONGEST_TIMER.toDays()));
        }
        if (obeys()) {
            startTimer(name, Frames.in(delay.isNegative() ? Duration.ZERO : delay));
        }
    }

    final void startTimer(String name, long frames) {
        changeTimer(name, scene().timers.next(this, name, scene().frame() + frames));
    }

    @Override
    public void cancelTimer(String name) {
        Arguments.require(name, TIMER_NAME);
        if (obeys() && timers.containsKey(name)) {
            changeTimer(name, null);
        }
    }

    private void changeTimer(String name, Timers.@Nullable Timer next) {
        Timers.Timer before = timers.get(name);
        transaction().onRollback(() -> putTimer(name, before));
        putTimer(name, next);
        markUnsaved();
    }

    private void putTimer(String name, Timers.@Nullable Timer next) {
        Timers.Timer before = timers.remove(name);
        if (before != null) {
            scene().timers.cancel(before);
        }
        if (next != null) {
            timers.put(name, next);
            scene().timers.start(next);
        }
    }

    @Override
    public boolean hasTimer(String name) {
        Arguments.require(name, TIMER_NAME);
        return obeys() && timers.containsKey(name);
    }

    final boolean hasTimers() {
        return !timers.isEmpty();
    }

    /** The frames that each has to go. */
    final Map<String, Long> timersLeft() {
        var left = new LinkedHashMap<String, Long>();
        timers.forEach((name, timer) -> left.put(name, Math.max(1, timer.frame() - scene().frame())));
        return left;
    }

    /** Call outside a handler. Returns the frames that each had to go. */
    final Map<String, Long> stopTimers() {
        Map<String, Long> left = timersLeft();
        left.keySet().forEach(name -> putTimer(name, null));
        return left;
    }
}
