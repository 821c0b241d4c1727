package dev.ninegrid.client;

import dev.ninegrid.Internal;
import java.time.Duration;

/**
 * Whether and for how long a client reconnects automatically. It never does after a logout, kick, ban or takeover.
 *
 * @param patience how long it keeps trying
 * @param awaitsRestart whether it also tries after the server has said that it stops
 */
public record Reconnect(Duration patience, boolean awaitsRestart) {
    public static final Reconnect NEVER = new Reconnect(Duration.ZERO, false);
    public static final Reconnect BRIEFLY = new Reconnect(Duration.ofSeconds(15), false);
    public static final Reconnect PATIENTLY = new Reconnect(Duration.ofMinutes(5), true);

    @Internal
    public boolean covers(Trouble trouble) {
        return trouble == Trouble.LINK_LOST
                || trouble == Trouble.BUSY
                || trouble == Trouble.THROTTLED
                || (awaitsRestart && trouble == Trouble.SERVER_STOPPED);
    }
}
