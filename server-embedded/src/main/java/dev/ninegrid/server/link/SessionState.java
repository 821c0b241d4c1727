package dev.ninegrid.server.link;

import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a gate has last asked for one player. A zone drops the messages for a player who has just left it, so the next
 * one must start from here.
 */
public final class SessionState {
    private ZoneMessage.Join join;
    private ZoneMessage.@Nullable Debug debug;
    private boolean away;
    private boolean left;

    public SessionState(ZoneMessage.Join join) {
        this.join = join;
    }

    public void apply(ZoneMessage message) {
        if (message instanceof ZoneMessage.Join next) {
            join = next;
            debug = null;
            away = false;
            left = false;
        } else if (message instanceof ZoneMessage.Leave) {
            left = true;
        } else if (message instanceof ZoneMessage.Away) {
            away = true;
        } else if (message instanceof ZoneMessage.Debug wanted) {
            debug = wanted;
        } else if (message instanceof ZoneMessage.Sync sync) {
            join = new ZoneMessage.Join(connection(), identity(), sync.sync(), join.lastInput());
        } else if (message instanceof ZoneMessage.Inputs sent) {
            int last = sent.inputs().get(sent.inputs().size() - 1).sequence();
            join = new ZoneMessage.Join(connection(), identity(), join.sync(), last);
        }
    }

    public ZoneMessage.Join join() {
        return join;
    }

    public ConnectionRef connection() {
        return join.connection();
    }

    public Identity identity() {
        return join.identity();
    }

    public Optional<ZoneMessage.Debug> debug() {
        return Optional.ofNullable(debug);
    }

    public boolean isAway() {
        return away;
    }

    /** Whether no connection wants the unit any more. */
    public boolean hasLeft() {
        return left;
    }
}
