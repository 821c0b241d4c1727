package dev.ninegrid.server.game.rules;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Unit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Knows what is changing a zone right now: the running handler, or else the engine's own work. Most calls of a handler
 * change nothing, so a {@link Cause} is built only when it is asked for.
 */
public final class CauseTracker {
    private Scope current = new Scope(null, EngineCause.OTHER, null, null, null);

    /** A handler's call or a piece of the engine's work. Scopes nest. */
    private static final class Scope {
        final @Nullable HandlerId handler;
        final EngineCause reason;
        final @Nullable Unit unit;
        final @Nullable Cause origin;
        final @Nullable Scope outer;

        @Nullable
        Cause cause;

        Scope(
                @Nullable HandlerId handler,
                EngineCause reason,
                @Nullable Unit unit,
                @Nullable Cause origin,
                @Nullable Scope outer) {
            this.handler = handler;
            this.reason = reason;
            this.unit = unit;
            this.origin = origin;
            this.outer = outer;
        }
    }

    CauseTracker() {}

    public Cause current() {
        Scope scope = current;
        if (scope.cause == null) {
            Cause.Subject subject = scope.unit == null ? null : subjectOf(scope.unit);
            scope.cause = scope.handler == null
                    ? new Cause.ByEngine(scope.reason, subject)
                    : new Cause.ByHandler(scope.handler, subject, scope.origin);
        }
        return scope.cause;
    }

    private static Cause.Subject subjectOf(Unit unit) {
        return new Cause.Subject(unit.id(), unit.name().isEmpty() ? unit.kind() : unit.name(), unit instanceof Player);
    }

    /** Runs the engine's own work, and attributes its changes to the reason. */
    public void during(EngineCause reason, @Nullable Unit unit, Runnable work) {
        get(reason, unit, () -> {
            work.run();
            return true;
        });
    }

    /** As {@link #during}, for work that has a result. */
    public <T> T get(EngineCause reason, @Nullable Unit unit, Supplier<T> work) {
        current = new Scope(null, reason, unit, null, current);
        try {
            return work.get();
        } finally {
            leave();
        }
    }

    /** What began the present chain of events. Null if that is the frame loop. */
    @Nullable
    Cause origin() {
        if (current.origin != null) {
            return current.origin;
        }
        return current.outer == null ? null : current();
    }

    /** A call of {@link #leave} must follow. */
    void enter(HandlerId handler, @Nullable Object argument, @Nullable Unit unit, @Nullable Cause origin) {
        Unit subject = argument instanceof Event.Hit hit ? hit.shooter().orElse(hit.projectile()) : unit;
        current = new Scope(handler, EngineCause.OTHER, subject, origin, current);
    }

    void leave() {
        if (current.outer != null) {
            current = current.outer;
        }
    }
}
