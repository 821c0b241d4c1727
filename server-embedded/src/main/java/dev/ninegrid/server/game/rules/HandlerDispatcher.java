package dev.ninegrid.server.game.rules;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Calls a game's handlers for one zone, one at a time and each as a transaction. A handler that throws is rolled back
 * and reported, and the zone keeps running.
 */
public final class HandlerDispatcher {
    private static final Duration SLOW = FrameRate.PERIOD.dividedBy(2);

    /** The time that a call is allowed for each class that the JVM loads meanwhile. A cold start loads hundreds. */
    private static final Duration TIME_TO_LOAD_A_CLASS = Duration.ofMillis(5);

    /**
     * Any call may be hit by a garbage collection, so a slow call is reported only if it takes this long or the
     * previous one was slow too.
     */
    private static final Duration FAR_TOO_SLOW = Duration.ofMillis(250);

    private static final Duration REPORT_INTERVAL = Duration.ofSeconds(10);

    /** The longest chain in which each event's handler causes the next. */
    private static final int MAX_CHAIN_LENGTH = 10_000;

    /** The most events that event handlers may cause in one delivery. It stops chains that branch. */
    private static final int MAX_CAUSED_EVENTS = 500_000;

    private final Transaction transaction = new Transaction();
    private final HandlerTimes times = new HandlerTimes();
    private final CauseTracker causes = new CauseTracker();

    private final Supplier<RuleSet> rules;
    private final Supplier<String> where;
    private final HandlerFaultListener faultListener;
    private final LongSupplier clock;
    private final LongSupplier loadedClasses;
    private final Deque<PostedEvent> waiting = new ArrayDeque<>();
    private final Runnable undoLastPost = waiting::removeLast;
    private final Map<String, Long> lastReports = new HashMap<>();
    private final Set<String> slowLastTime = new HashSet<>();
    private volatile @Nullable HandlerCall running;
    private volatile boolean abandoned;
    private int cancellations;

    /** The length of the chain of events that has led to the running handler. */
    private int chainLength;

    /** What began that chain. */
    private @Nullable Cause chainOrigin;

    private int causedEvents;
    private boolean chainIsCut;

    private record PostedEvent(
            Event event, int chainLength, @Nullable Cause origin) {}

    private static final class HandlerCall {
        final String site;
        final Supplier<String> occasion;
        volatile boolean cancelled;

        HandlerCall(String site, Supplier<String> occasion) {
            this.site = site;
            this.occasion = occasion;
        }

        String describe() {
            return UntrustedText.clean("the handler of " + occasion.get() + " from " + site);
        }
    }

    /**
     * Creates one zone's dispatcher.
     *
     * @param where names the game and the map, for reports
     * @param loadedClasses counts the classes that the JVM has loaded so far
     */
    public HandlerDispatcher(
            Supplier<RuleSet> rules,
            Supplier<String> where,
            HandlerFaultListener faultListener,
            LongSupplier clock,
            LongSupplier loadedClasses) {
        this.rules = rules;
        this.where = where;
        this.faultListener = faultListener;
        this.clock = clock;
        this.loadedClasses = loadedClasses;
    }

    /** The log of the handler that is running. */
    public Transaction transaction() {
        return transaction;
    }

    /** The calls of the game's handlers since the zone started, or since the last reload. */
    public HandlerTimes times() {
        return times;
    }

    public CauseTracker causes() {
        return causes;
    }

    public boolean hasHandlers(Class<? extends Event> kind) {
        return !rules.get().subscriptionsTo(kind).isEmpty();
    }

    /** Queues an event for the next {@link #deliverPosted}. A rollback of the calling handler removes it again. */
    public void post(Event event) {
        if (!hasHandlers(event.getClass())) {
            return;
        }
        if (chainLength == 0 || (chainLength <= MAX_CHAIN_LENGTH && ++causedEvents <= MAX_CAUSED_EVENTS)) {
            transaction.onRollback(undoLastPost);
            waiting.add(new PostedEvent(event, chainLength, causes.origin()));
        } else if (!chainIsCut) {
            chainIsCut = true;
            HandlerCall call = Objects.requireNonNull(running);
            reportFault(
                    call,
                    null,
                    "causes events without end, so the chain has been cut off",
                    new IllegalStateException(
                            "This %s is not delivered. Break the cycle, or let a timer start its next round."
                                    .formatted(nameOf(event))));
        }
    }

    /** Delivers the queued events, and those that their handlers cause. Call outside a handler. */
    public void deliverPosted() {
        for (PostedEvent next = waiting.poll(); next != null; next = waiting.poll()) {
            chainLength = next.chainLength() + 1;
            chainOrigin = next.origin();
            fire(next.event());
        }
        chainLength = 0;
        chainOrigin = null;
        causedEvents = 0;
        chainIsCut = false;
    }

    /**
     * Delivers one event at once. If its unit has been removed meanwhile, only {@code UnitSpawned}, {@code AreaLeft}
     * and {@code UnitRemoved} are still delivered.
     */
    public void fire(Event event) {
        Unit unit = event instanceof Event.OfUnit about
                ? about.unit()
                : event instanceof Event.Timer timer ? timer.unit().orElse(null) : null;
        for (RuleSet.EventSubscription subscription : rules.get().subscriptionsTo(event)) {
            if (!subscription.filter().test(event)) {
                continue;
            }
            if (unit == null
                    || unit.exists()
                    || event instanceof Event.AreaLeft
                    || event instanceof Event.UnitSpawned
                    || event instanceof Event.UnitRemoved) {
                run(subscription.handler(), event, () -> nameOf(event), unit);
            }
        }
    }

    /** Delivers one event at once, to all its handlers in a single transaction. Returns whether that was committed. */
    public boolean fireInOneTransaction(Event event, @Nullable Unit unit) {
        List<Handler<Event>> handlers = handlersOf(event);
        var all = new Handler<Event>(
                groupOf(nameOf(event), handlers),
                same -> handlers.forEach(handler -> callInGroup(handler, same, unit)));
        return run(all, event, () -> nameOf(event), unit);
    }

    /**
     * Runs the engine's own steps for a player's request, and then all handlers of the events that describe those steps,
     * in a single transaction. It returns and throws as {@link #runRequest} does.
     *
     * @param events one or more, of the same kind
     */
    public boolean runRequestWithEvents(Runnable steps, List<? extends Event> events, Unit unit) {
        Event first = events.get(0);
        List<Handler<Event>> handlers = handlersOf(first);
        var all = new Handler<Event>(groupOf(nameOf(first), handlers), unused -> {
            steps.run();
            events.forEach(event -> handlers.forEach(handler ->
                    callInGroup(handler, event, event instanceof Event.OfUnit about ? about.unit() : unit)));
        });
        return runRequest(all, first, () -> nameOf(first), unit);
    }

    private List<Handler<Event>> handlersOf(Event event) {
        return rules.get().subscriptionsTo(event.getClass()).stream()
                .filter(subscription -> subscription.filter().test(event))
                .map(RuleSet.EventSubscription::handler)
                .toList();
    }

    /** Names a transaction of several handlers. A report of its fault gives the sites of them all. */
    private static HandlerId groupOf(String description, List<Handler<Event>> handlers) {
        return handlers.isEmpty()
                ? HandlerId.ofEngine(description)
                : new HandlerId(
                        description,
                        handlers.stream().map(handler -> handler.id().site()).collect(Collectors.joining(" and ")),
                        false);
    }

    private void callInGroup(Handler<Event> handler, Event event, @Nullable Unit unit) {
        faultListener.handlerCalled(handler.id());
        long start = clock.getAsLong();
        causes.enter(handler.id(), event, unit, causes.origin());
        try {
            handler.code().accept(event);
        } finally {
            causes.leave();
            times.add(handler.id(), clock.getAsLong() - start);
        }
    }

    private static String nameOf(Event event) {
        return event instanceof Event.Timer timer
                ? "the timer '" + timer.name() + "'"
                : event.getClass().getSimpleName();
    }

    /** Runs a handler, and returns whether it completed. A {@link Refusal} counts as a fault. */
    public <T> boolean run(Handler<T> handler, T argument, Supplier<String> occasion, @Nullable Unit unit) {
        try {
            return runRequest(handler, argument, occasion, unit);
        } catch (Refusal misplaced) {
            reportFault(
                    new HandlerCall(handler.id().site(), occasion),
                    unit,
                    "threw a Refusal, which only the handlers of actions, commands, choices and ItemsExchanged can",
                    misplaced);
            return false;
        }
    }

    /**
     * Runs the handler of a player's request, and returns whether it completed. A {@link Refusal} or an
     * {@link InvalidRequestException} is rethrown after the rollback.
     */
    public <T> boolean runRequest(Handler<T> handler, T argument, Supplier<String> occasion, @Nullable Unit unit) {
        if (handler.id().ofGame()) {
            faultListener.handlerCalled(handler.id());
            causes.enter(handler.id(), argument, unit, chainOrigin);
        }
        long start = clock.getAsLong();
        long classesBefore = loadedClasses.getAsLong();
        var call = new HandlerCall(handler.id().site(), occasion);
        running = call;
        Throwable fault = null;
        transaction.begin();
        try {
            rules.get().runInGameContext(() -> handler.code().accept(argument));
        } catch (Throwable thrown) {
            fault = thrown;
        }
        running = null;
        if (handler.id().ofGame()) {
            causes.leave();
        }
        requireNotAbandoned();
        if (fault == null && call.cancelled) {
            // The handler has swallowed the interrupt or the error, and may have skipped part of its work.
            fault = new HandlerCancelledError();
        }
        if (fault == null) {
            transaction.commit();
        } else {
            transaction.rollBack();
        }
        if (call.cancelled) {
            cancellations++;
            // The interrupt was for this handler alone.
            Thread.interrupted();
        }
        long took = clock.getAsLong() - start;
        if (handler.id().ofGame()) {
            times.add(handler.id(), took);
        }
        checkDuration(call, unit, took, classesBefore);
        if (fault instanceof Refusal refusal) {
            throw refusal;
        }
        if (fault instanceof InvalidRequestException invalid) {
            throw invalid;
        }
        if (fault != null) {
            reportFault(call, unit, "failed", fault);
        }
        return fault == null;
    }

    private void checkDuration(HandlerCall call, @Nullable Unit unit, long took, long classesBefore) {
        long own = took <= SLOW.toNanos()
                ? took
                : took - (loadedClasses.getAsLong() - classesBefore) * TIME_TO_LOAD_A_CLASS.toNanos();
        if (own <= SLOW.toNanos()) {
            slowLastTime.remove(call.site);
        } else if (!slowLastTime.add(call.site) || own > FAR_TOO_SLOW.toNanos()) {
            reportFault(
                    call,
                    unit,
                    "took %d ms, and a frame has %d. Move slow work to zone.async"
                            .formatted(TimeUnit.NANOSECONDS.toMillis(took), FrameRate.PERIOD.toMillis()),
                    null);
        }
    }

    /** Reports a mistake that does not stop a handler. Those of one topic are reported once in a while. */
    public void warn(String topic, String problem) {
        if (!isRecent(lastReports.get(topic))) {
            lastReports.put(topic, clock.getAsLong());
            faultListener.report(UntrustedText.clean(where.get() + ": " + problem), null);
        }
    }

    /** Reports are rate-limited, since a handler that fails in every frame would otherwise fill the disk. */
    private void reportFault(HandlerCall call, @Nullable Unit unit, String problem, @Nullable Throwable cause) {
        String key = call.site + (cause == null ? "" : cause.getClass().getName());
        if (!isRecent(lastReports.get(key))) {
            lastReports.put(key, clock.getAsLong());
            String message = UntrustedText.clean("%s: %s%s %s."
                    .formatted(where.get(), call.describe(), unit == null ? "" : ", on " + unit + ",", problem));
            try {
                faultListener.report(message, cause);
            } catch (RuntimeException | StackOverflowError unprintable) {
                // The exception's own methods are the game's code too, and may throw.
                faultListener.report(
                        message,
                        new IllegalStateException("Its exception cannot be printed: "
                                + unprintable.getClass().getName()));
            }
        }
    }

    private boolean isRecent(@Nullable Long nanos) {
        return nanos != null && clock.getAsLong() - nanos < REPORT_INTERVAL.toNanos();
    }

    /** Call after a reload, so that faults of the new rules are reported at once, and their times start at zero. */
    public void resetFaultReports() {
        lastReports.clear();
        slowLastTime.clear();
        times.clear();
    }

    /**
     * Describes the running handler, if there is one. Any thread may call this, {@link #cancelHandler} and
     * {@link #abandon}.
     */
    public Optional<String> runningHandler() {
        return Optional.ofNullable(running).map(HandlerCall::describe);
    }

    /** Makes the running handler's further API calls throw, and describes that handler. */
    public Optional<String> cancelHandler() {
        Optional<HandlerCall> call = Optional.ofNullable(running);
        call.ifPresent(found -> found.cancelled = true);
        return call.map(HandlerCall::describe);
    }

    /** How many handlers have ended after being cancelled. */
    public int cancellations() {
        return cancellations;
    }

    /** The zone has been replaced, so its thread must end if its handler ever returns. */
    public void abandon() {
        abandoned = true;
    }

    /** Call at the start of each method of the API. */
    public void requireNotCancelled() {
        HandlerCall call = running;
        if (call != null && call.cancelled) {
            throw new HandlerCancelledError();
        }
    }

    public void requireNotAbandoned() {
        if (abandoned) {
            throw new HandlerCancelledError();
        }
    }
}
