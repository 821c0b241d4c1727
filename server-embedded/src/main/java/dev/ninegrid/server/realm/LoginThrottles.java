package dev.ninegrid.server.realm;

import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.net.ClientOrigin;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.server.net.RateLimit;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;

/** Rate limits that slow down password guessing and keep one address from using all hashing time. Thread-safe. */
final class LoginThrottles {
    private static final UserMessage FAILURES = UserMessage.of("There have been too many failed logins.");

    // No limit is keyed by name alone, because a stranger could then lock any player out.
    private final KeyedThrottle<GuessKey> failuresAtName;
    private final KeyedThrottle<ClientOrigin> failures;
    private final KeyedThrottle<ClientOrigin> hashes;
    private final KeyedThrottle<ClientOrigin> registrations;

    private record GuessKey(ClientOrigin origin, String name) {}

    LoginThrottles(Ticker ticker) {
        failuresAtName = new KeyedThrottle<>(new RateLimit(5, Duration.ofSeconds(30)), ticker, FAILURES);
        failures = new KeyedThrottle<>(new RateLimit(30, Duration.ofSeconds(10)), ticker, FAILURES);
        hashes = new KeyedThrottle<>(
                RateLimit.perSecond(60, 1),
                ticker,
                UserMessage.of("There have been too many logins from your address."));
        registrations = new KeyedThrottle<>(
                new RateLimit(30, Duration.ofMinutes(5)),
                ticker,
                UserMessage.of("Your address has made too many accounts."));
    }

    /** @param name the account whose password is about to be checked; empty for the server password */
    void beforeGuess(ClientOrigin origin, String name) throws DisconnectException {
        failuresAtName.check(new GuessKey(origin, UntrustedText.nameKey(name)));
        failures.check(origin);
    }

    /** Counts a failed login, and returns the exception for the caller to throw. */
    DisconnectException failed(ClientOrigin origin, String name, Code code, UserMessage reason) {
        failuresAtName.count(new GuessKey(origin, UntrustedText.nameKey(name)));
        failures.count(origin);
        return new DisconnectException(code, reason);
    }

    void beforeHash(ClientOrigin origin) throws DisconnectException {
        take(hashes, origin);
    }

    void beforeRegistration(ClientOrigin origin) throws DisconnectException {
        take(registrations, origin);
    }

    /** The server's own machine is exempt, because load tests run from it. */
    private static void take(KeyedThrottle<ClientOrigin> throttle, ClientOrigin origin) throws DisconnectException {
        if (!origin.isThisMachine()) {
            throttle.check(origin);
            throttle.count(origin);
        }
    }
}
