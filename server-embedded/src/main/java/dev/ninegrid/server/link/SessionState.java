package dev.ninegrid.server.link;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The current state of one player's session, built from their gate's messages. A zone drops messages for a player who
 * has just left it, so the next zone is started from this state.
 */
public final class SessionState {
    private ZoneMessage.Join join;
    private Wire.Sync sync;
    private int lastInput;
    private ZoneMessage.@Nullable Debug debug;
    private boolean away;
    private boolean left;
    private boolean hidden;

    public SessionState(ZoneMessage.Join join) {
        this.join = join;
        sync = join.sync();
        lastInput = join.lastInput();
    }

    public void apply(ZoneMessage message) {
        if (message instanceof ZoneMessage.Inputs inputs) {
            lastInput = inputs.lastSequence();
        } else if (message instanceof ZoneMessage.Join next) {
            join = next;
            sync = next.sync();
            lastInput = next.lastInput();
            debug = null;
            away = false;
            left = false;
        } else if (message instanceof ZoneMessage.Leave) {
            left = true;
        } else if (message instanceof ZoneMessage.Away) {
            away = true;
        } else if (message instanceof ZoneMessage.Debug wanted) {
            debug = wanted;
        } else if (message instanceof ZoneMessage.Sync next) {
            sync = next.sync();
        }
    }

    /** A join that resumes the session in another zone. */
    public ZoneMessage.Join join() {
        return new ZoneMessage.Join(connection(), identity(), sync, lastInput);
    }

    public ConnectionRef connection() {
        return join.connection();
    }

    /** That of the latest join. A guest who registers joins again, with the same key and an account. */
    public Identity identity() {
        return join.identity();
    }

    public int lastInput() {
        return lastInput;
    }

    public Optional<ZoneMessage.Debug> debug() {
        return Optional.ofNullable(debug);
    }

    /** Whether the connection has dropped, and the unit waits for a reconnect. */
    public boolean isAway() {
        return away;
    }

    /** Whether the player's unit is hidden, as its zone last reported. A gate's copy does not know. */
    public boolean isHidden() {
        return hidden;
    }

    public void setHidden(boolean on) {
        hidden = on;
    }

    /** Whether the player has logged out. */
    public boolean hasLeft() {
        return left;
    }
}
