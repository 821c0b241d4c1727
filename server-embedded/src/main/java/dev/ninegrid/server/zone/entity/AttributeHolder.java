package dev.ninegrid.server.zone.entity;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Holder;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.game.rules.Transaction;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The attributes and timers of a unit or a zone. Values go by name and are of the JDK's types, so no reload disturbs them. */
public abstract class AttributeHolder implements Holder {
    private static final String TIMER_NAME = "A timer's name";
    private static final int MAX_TIMERS = 10_000;
    static final Duration LONGEST_TIMER = Duration.ofDays(3_650);

    /** Those that the rules have set. */
    public final Map<String, Object> values = new HashMap<>();

    /** What {@code game.json} and the map give the attributes that the rules have not set. */
    public Map<String, Object> firstValues = Map.of();

    /** Saved values that the present rules have no use for. They are saved again as they are. */
    public Map<String, Object> keptAside = Map.of();

    private final Map<String, TimerQueue.ScheduledTimer> timers = new LinkedHashMap<>();

    abstract ZoneContext context();

    /** Whether an order is to be carried out. It throws on any thread but the zone's. */
    abstract boolean obeys();

    /** Tells those who may know the attribute. */
    abstract void changed(Attribute<?> declared, Object value);

    /** Something that is saved has changed. A rollback leaves the mark, which costs a needless write at most. */
    abstract void markUnsaved();

    abstract Event.Timer eventOf(String timer);

    public final Transaction transaction() {
        return context().dispatcher.transaction;
    }

    /** Those that are set and the first ones, as far as they are declared and pass the test. */
    public final Map<String, Object> valuesOf(Predicate<Attribute<?>> wanted) {
        RuleSet rules = context().gameVersion().rules();
        Map<String, Object> selected = rules.select(firstValues, wanted);
        selected.putAll(rules.select(values, wanted));
        return selected;
    }

    @Override
    public <T> T get(Attribute<T> attribute) {
        Attribute<?> declared = context().declared(attribute);
        Object own = values.get(attribute.name());
        Object value = own != null ? own : firstValues.get(attribute.name());
        return attribute.type().cast(attribute.type().isInstance(value) ? value : declared.defaultValue());
    }

    @Override
    public <T> void set(Attribute<T> attribute, T value) {
        Attribute<?> declared = context().declared(attribute);
        T checked = attribute.type().cast(ApiArguments.require(value, "An attribute's value"));
        RuleSet.check(attribute, checked);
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
        ApiArguments.requireText(name, TIMER_NAME, RuleSet.MAX_TEXT_LENGTH);
        if (ApiArguments.require(delay, "A timer's delay").compareTo(LONGEST_TIMER) > 0
                || (timers.size() >= MAX_TIMERS && !hasTimer(name))) {
            throw new IllegalArgumentException("A unit or zone may have %d timers, of up to %d days."
                    .formatted(MAX_TIMERS, LONGEST_TIMER.toDays()));
        }
        if (obeys()) {
            startTimer(name, FrameRate.framesIn(delay.isNegative() ? Duration.ZERO : delay));
        }
    }

    public final void startTimer(String name, long frames) {
        changeTimer(name, context().timers.next(this, name, context().frame() + frames));
    }

    @Override
    public void cancelTimer(String name) {
        ApiArguments.require(name, TIMER_NAME);
        if (obeys() && timers.containsKey(name)) {
            changeTimer(name, null);
        }
    }

    private void changeTimer(String name, TimerQueue.@Nullable ScheduledTimer next) {
        TimerQueue.ScheduledTimer before = timers.get(name);
        transaction().onRollback(() -> putTimer(name, before));
        putTimer(name, next);
        markUnsaved();
    }

    private void putTimer(String name, TimerQueue.@Nullable ScheduledTimer next) {
        TimerQueue.ScheduledTimer before = timers.remove(name);
        if (before != null) {
            context().timers.cancel(before);
        }
        if (next != null) {
            timers.put(name, next);
            context().timers.start(next);
        }
    }

    @Override
    public boolean hasTimer(String name) {
        ApiArguments.require(name, TIMER_NAME);
        return obeys() && timers.containsKey(name);
    }

    public final boolean hasTimers() {
        return !timers.isEmpty();
    }

    /** The frames that each has to go. */
    public final Map<String, Long> timersLeft() {
        var left = new LinkedHashMap<String, Long>();
        timers.forEach((name, timer) ->
                left.put(name, Math.max(1, timer.frame() - context().frame())));
        return left;
    }

    /** Call outside a handler. Returns the frames that each had to go. */
    final Map<String, Long> stopTimers() {
        Map<String, Long> left = timersLeft();
        left.keySet().forEach(name -> putTimer(name, null));
        return left;
    }
}
