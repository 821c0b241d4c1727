package dev.ninegrid.server.zone.entity;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Holder;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.zone.history.ValueKey;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The attributes and timers of a unit or a zone. Values are stored by name and have JDK types, so they survive a reload
 * of the rules' classes.
 */
public abstract sealed class AttributeHolder implements Holder permits Entity, ZoneApi {
    static final Duration LONGEST_TIMER = Duration.ofDays(3_650);

    private static final String TIMER_NAME = "A timer's name";
    private static final int MAX_TIMERS = 10_000;

    final ZoneContext context;

    private final Map<String, Object> ownValues = new HashMap<>();
    private final Map<String, TimerQueue.ScheduledTimer> timers = new LinkedHashMap<>();
    private Map<String, Object> initialValues = Map.of();
    private Map<String, Object> unusedValues = Map.of();
    private boolean touched = true;

    AttributeHolder(ZoneContext context) {
        this.context = context;
    }

    /** Whether the rules' orders still take effect. Throws on any thread but the zone's. */
    abstract boolean acceptsOrders();

    /** Sends the new value to the clients that may see it. */
    abstract void attributeChanged(Attribute<?> declared, Object value);

    abstract Event.Timer timerEvent(String timer);

    /** The unit that the change history files this holder's changes under. Null for the zone. */
    abstract @Nullable Unit historyOwner();

    /** Records that saved state has changed, so that the next commit writes it. */
    public abstract void markUnsaved();

    /** Call when anything changes that a recording compares but its frames do not show, such as an item. */
    final void touch() {
        touched = true;
    }

    /** Whether the private state may have changed since the last call. */
    public final boolean takeTouched() {
        boolean taken = touched;
        if (taken) {
            touched = false;
        }
        return taken;
    }

    /** A read-only view of the values that the rules have set. */
    public final Map<String, Object> ownValues() {
        return Collections.unmodifiableMap(ownValues);
    }

    /** The values that {@code game.json} and the map give to attributes which the rules have not set. */
    public final Map<String, Object> initialValues() {
        return initialValues;
    }

    final void setInitialValues(Map<String, Object> values) {
        if (!initialValues.isEmpty()) {
            noteReplacement(values, ownValues);
        }
        initialValues = values;
        touch();
    }

    /** Saved values for which the current rules have no use. They are saved again unchanged. */
    public final Map<String, Object> unusedValues() {
        return unusedValues;
    }

    /** Replaces the values when loading or migrating. It cannot be rolled back, and tells no client. */
    public final void loadValues(Map<String, Object> own, Map<String, Object> unused) {
        noteReplacement(initialValues, own);
        ownValues.clear();
        ownValues.putAll(own);
        touch();
        unusedValues = Map.copyOf(unused);
    }

    private void noteReplacement(Map<String, Object> nextInitial, Map<String, Object> nextOwn) {
        var before = new HashMap<>(initialValues);
        before.putAll(ownValues);
        var after = new HashMap<>(nextInitial);
        after.putAll(nextOwn);
        context.history().noteAll(historyOwner(), ValueKey::attribute, before, after);
    }

    /** The effective values, own or initial, of the declared attributes that pass the test. */
    public final Map<String, Object> valuesOf(Predicate<Attribute<?>> wanted) {
        RuleSet rules = context.game().rules();
        Map<String, Object> selected = rules.select(initialValues, wanted);
        selected.putAll(rules.select(ownValues, wanted));
        return selected;
    }

    /** The own or else the initial value, of whatever type. Null if the attribute has neither. */
    public final @Nullable Object valueOf(String attribute) {
        Object own = ownValues.get(attribute);
        return own != null ? own : initialValues.get(attribute);
    }

    /** Returns the current rules' declaration of an attribute that a handler has passed in. */
    final Attribute<?> requireDeclared(Attribute<?> attribute) {
        context.requireOwnThread();
        Attribute<?> declared = context.game()
                .rules()
                .attribute(ApiArguments.require(attribute, "An attribute").name());
        if (declared == null || declared.type() != attribute.type()) {
            throw new IllegalArgumentException(
                    "The attribute '" + attribute + "' is not declared. Pass it to rules.declare.");
        }
        return declared;
    }

    @Override
    public <T> T get(Attribute<T> attribute) {
        Attribute<?> declared = requireDeclared(attribute);
        Object value = valueOf(attribute.name());
        return attribute.type().cast(attribute.type().isInstance(value) ? value : declared.defaultValue());
    }

    @Override
    public <T> void set(Attribute<T> attribute, T value) {
        Attribute<?> declared = requireDeclared(attribute);
        T checked = attribute.type().cast(ApiArguments.require(value, "An attribute's value"));
        RuleSet.check(attribute, checked);
        String name = attribute.name();
        Object before = ownValues.get(name);
        if (checked.equals(before)) {
            return;
        }
        Object shown = before != null ? before : initialValues.getOrDefault(name, declared.defaultValue());
        context.history().note(historyOwner(), ValueKey.attribute(name), shown, checked);
        context.transaction().onRollback(() -> ownValues.compute(name, (same, now) -> before));
        ownValues.put(name, checked);
        touch();
        // A unit that has gone keeps the value as part of its last state, but nobody is told.
        if (acceptsOrders()) {
            attributeChanged(declared, checked);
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
        if (acceptsOrders()) {
            scheduleTimer(name, FrameRate.framesIn(delay.isNegative() ? Duration.ZERO : delay));
        }
    }

    /** Starts a timer without the API's checks. */
    public final void scheduleTimer(String name, long frames) {
        changeTimer(name, context.timers().create(this, name, context.frame() + frames));
    }

    @Override
    public void cancelTimer(String name) {
        ApiArguments.require(name, TIMER_NAME);
        if (acceptsOrders() && timers.containsKey(name)) {
            changeTimer(name, null);
        }
    }

    private void changeTimer(String name, TimerQueue.@Nullable ScheduledTimer next) {
        TimerQueue.ScheduledTimer before = timers.get(name);
        context.transaction().onRollback(() -> putTimer(name, before));
        putTimer(name, next);
        markUnsaved();
    }

    private void putTimer(String name, TimerQueue.@Nullable ScheduledTimer next) {
        TimerQueue.ScheduledTimer before = timers.remove(name);
        touch();
        if (before != null) {
            context.timers().cancel(before);
        }
        if (next != null) {
            timers.put(name, next);
            context.timers().start(next);
        }
    }

    @Override
    public boolean hasTimer(String name) {
        ApiArguments.require(name, TIMER_NAME);
        return acceptsOrders() && timers.containsKey(name);
    }

    public final boolean hasTimers() {
        return !timers.isEmpty();
    }

    public final Collection<TimerQueue.ScheduledTimer> timers() {
        return Collections.unmodifiableCollection(timers.values());
    }

    /** The frames that each running timer has left. */
    public final Map<String, Long> timersLeft() {
        var left = new LinkedHashMap<String, Long>();
        timers.forEach((name, timer) -> left.put(name, Math.max(1, timer.frame() - context.frame())));
        return left;
    }

    /** Call outside a handler. */
    public final void stopTimers() {
        timers.values().forEach(context.timers()::cancel);
        timers.clear();
    }
}
