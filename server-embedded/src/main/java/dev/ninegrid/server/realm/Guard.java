package dev.ninegrid.server.realm;

import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.net.Dismissal;
import dev.ninegrid.server.net.Origin;
import dev.ninegrid.server.net.RateLimit;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;

/** Slows down guessing, and keeps one address from using up the server's time for hashing. Any thread may use it. */
final class Guard {
    private static final String FAILURES = "There have been too many failed logins.";

    // No limit goes by name alone, or a stranger could lock anyone out.
    private final Throttle<Guess> failuresAtName;
    private final Throttle<Origin> failures;
    private final Throttle<Origin> hashes;
    private final Throttle<Origin> registrations;

    private record Guess(Origin origin, String name) {}

    Guard(Ticker ticker) {
        failuresAtName = new Throttle<>(new RateLimit(5, Duration.ofSeconds(30)), ticker, FAILURES);
        failures = new Throttle<>(new RateLimit(30, Duration.ofSeconds(10)), ticker, FAILURES);
        hashes = new Throttle<>(
                RateLimit.perSecond(60, 1), ticker, "There have been too many logins from your address.");
        registrations = new Throttle<>(
                new RateLimit(30, Duration.ofMinutes(5)), ticker, "Your address has made too many accounts.");
    }

    /** @param name of the account whose password is about to be tried; empty for one of the server's own */
    void beforeGuess(Origin origin, String name) throws Dismissal {
        failuresAtName.check(new Guess(origin, PlayerText.nameKey(name)));
        failures.check(origin);
    }

    /** Counts the failure, and returns it for throwing. */
    Dismissal failed(Origin origin, String name, Code code, String reason) {
        failuresAtName.count(new Guess(origin, PlayerText.nameKey(name)));
        failures.count(origin);
        return new Dismissal(code, reason);
    }

    void beforeHash(Origin origin) throws Dismissal {
        take(hashes, origin);
    }

    void beforeRegistration(Origin origin) throws Dismissal {
        take(registrations, origin);
    }

    /** Load tests come from this machine. */
    private static void take(Throttle<Origin> throttle, Origin origin) throws Dismissal {
        if (!origin.isThisMachine()) {
            throttle.check(origin);
            throttle.count(origin);
        }
    }
}
