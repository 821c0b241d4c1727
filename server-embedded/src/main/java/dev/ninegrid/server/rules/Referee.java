package dev.ninegrid.server.rules;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.world.Frames;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls a game's handlers for one zone, one at a time. One that throws or dawdles is named, and the world goes on. */
public final class Referee {
    private static final Duration SLOW = Frames.PERIOD.dividedBy(2);

    /** Any call may load classes or meet a collection, so one is let off unless it takes this long or the next is slow too. */
    private static final Duration FAR_TOO_SLOW = Duration.ofMillis(250);

    private static final Duration QUIET = Duration.ofSeconds(10);

    /** Handlers may cause events without end. Past this, the rest wait for the next frame. */
    private static final int MAX_EVENTS_IN_A_ROW = 250_000;

    private final Supplier<Rulebook> rules;
    private final Supplier<String> where;
    private final Complaints complaints;
    private final LongSupplier clock;
    private final Queue<Event> waiting = new ArrayDeque<>();
    private final Map<String, Long> lastComplaints = new HashMap<>();
    private final Set<String> slowLastTime = new HashSet<>();
    private volatile @Nullable Call running;

    private record Call(String site, long startNanos) {}

    /** @param where names the game and the map */
    public Referee(Supplier<Rulebook> rules, Supplier<String> where, Complaints complaints, LongSupplier clock) {
        this.rules = rules;
        this.where = where;
        this.complaints = complaints;
        this.clock = clock;
    }

    public boolean isWanted(Class<? extends Event> kind) {
        return !rules.get().handlersOf(kind).isEmpty();
    }

    /** It is delivered by the next {@link #deliver}. */
    public void post(Event event) {
        if (isWanted(event.getClass())) {
            waiting.add(event);
        }
    }

    public void deliver() {
        for (int count = 0; count < MAX_EVENTS_IN_A_ROW && !waiting.isEmpty(); count++) {
            fire(waiting.remove());
        }
    }

    /** Delivers one event at once. If its unit has been removed on the way, only its coming and going are still told. */
    public void fire(Event event) {
        Unit unit = event instanceof Event.OfUnit about
                ? about.unit()
                : event instanceof Event.Timer timer ? timer.unit().orElse(null) : null;
        for (Handler<Event> handler : rules.get().handlersOf(event.getClass())) {
            if (unit == null
                    || unit.exists()
                    || event instanceof Event.UnitSpawned
                    || event instanceof Event.UnitRemoved) {
                run(handler, event, () -> nameOf(event), unit);
            }
        }
    }

    private static String nameOf(Event event) {
        return event instanceof Event.Timer timer
                ? "the timer '" + timer.name() + "'"
                : event.getClass().getSimpleName();
    }

    public <T> void run(Handler<T> handler, T argument, Supplier<String> occasion, @Nullable Unit unit) {
        try {
            ask(handler, argument, occasion, unit);
        } catch (Refusal misplaced) {
            complain(handler.site(), occasion, unit, "threw a Refusal, which only actions and commands can", misplaced);
        }
    }

    /** Tells whether the handler ran to its end. A {@link Refusal} passes through. */
    public <T> boolean ask(Handler<T> handler, T argument, Supplier<String> occasion, @Nullable Unit unit) {
        long start = clock.getAsLong();
        running = new Call(handler.site(), start);
        try {
            rules.get().within(() -> handler.code().accept(argument));
            return true;
        } catch (Refusal meant) {
            throw meant;
        } catch (Throwable fault) {
            complain(handler.site(), occasion, unit, "failed", fault);
            return false;
        } finally {
            running = null;
            long took = clock.getAsLong() - start;
            if (took <= SLOW.toNanos()) {
                slowLastTime.remove(handler.site());
            } else if (!slowLastTime.add(handler.site()) || took > FAR_TOO_SLOW.toNanos()) {
                complain(
                        handler.site(),
                        occasion,
                        unit,
                        "took " + TimeUnit.NANOSECONDS.toMillis(took) + " ms, and a frame has "
                                + Frames.PERIOD.toMillis() + ". Move slow work to zone.async",
                        null);
            }
        }
    }

    /** A handler that fails in every frame would otherwise fill the disk. */
    private void complain(
            String site, Supplier<String> occasion, @Nullable Unit unit, String problem, @Nullable Throwable cause) {
        String key = site + (cause == null ? "" : cause.getClass().getName());
        if (!isRecent(lastComplaints.get(key))) {
            lastComplaints.put(key, clock.getAsLong());
            complaints.report(
                    PlayerText.clean("%s: the handler of %s from %s%s %s."
                            .formatted(
                                    where.get(),
                                    occasion.get(),
                                    site,
                                    unit == null ? "" : ", on " + unit + ",",
                                    problem)),
                    cause);
        }
    }

    private boolean isRecent(@Nullable Long nanos) {
        return nanos != null && clock.getAsLong() - nanos < QUIET.toNanos();
    }

    /** New rules get a fresh hearing. */
    public void forgive() {
        lastComplaints.clear();
        slowLastTime.clear();
    }

    /** Where the handler was registered that has been running for longer than this, if one has. Any thread may ask. */
    public Optional<String> stuckFor(Duration patience) {
        return Optional.ofNullable(running)
                .filter(call -> clock.getAsLong() - call.startNanos() > patience.toNanos())
                .map(Call::site);
    }
}
