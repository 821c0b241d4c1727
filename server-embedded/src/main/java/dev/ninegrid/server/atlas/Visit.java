package dev.ninegrid.server.atlas;

import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import org.jspecify.annotations.Nullable;

/**
 * One player's time in the world. It holds what the gate has last asked for, because a zone drops the messages for a
 * player who has just left it, and the next zone must start from there.
 */
final class Visit {
    final Identity identity;

    /** Null once no connection wants the unit. */
    ZoneMessage.@Nullable Join join;

    ZoneMessage.@Nullable Debug debug;
    boolean away;

    /** Null while the saved player is being claimed. */
    @Nullable
    Instance instance;

    /** Its zone has been told to remove the unit, so a new connection must wait for that, and load it again. */
    boolean leaving;

    Visit(Identity identity) {
        this.identity = identity;
    }

    void note(ZoneMessage message) {
        if (message instanceof ZoneMessage.Join next) {
            join = next;
            debug = null;
            away = false;
        } else if (message instanceof ZoneMessage.Leave) {
            join = null;
        } else if (message instanceof ZoneMessage.Away) {
            away = true;
        } else if (message instanceof ZoneMessage.Debug wanted) {
            debug = wanted;
        } else if (join != null && message instanceof ZoneMessage.Sync sync) {
            join = new ZoneMessage.Join(join.seat(), join.identity(), sync.sync(), join.lastInput());
        } else if (join != null && message instanceof ZoneMessage.Inputs sent) {
            join = new ZoneMessage.Join(
                    join.seat(),
                    join.identity(),
                    join.sync(),
                    sent.inputs().get(sent.inputs().size() - 1).sequence());
        }
    }
}
