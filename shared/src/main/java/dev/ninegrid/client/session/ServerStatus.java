package dev.ninegrid.client.session;

import dev.ninegrid.client.Login;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import java.time.Duration;
import java.util.Optional;

/**
 * The status that a server reports without a login.
 *
 * @param registration whether players may make their own accounts
 * @param needsPassword see {@link Login#withServerPassword}
 * @param fingerprint of its certificate; empty for a server on this machine that uses no TLS
 */
public record ServerStatus(
        String name,
        int players,
        int maxPlayers,
        boolean guests,
        boolean registration,
        boolean needsPassword,
        Duration ping,
        Optional<String> fingerprint) {

    static ServerStatus of(Wire.ServerInfo wire, Duration ping, Optional<String> fingerprint) {
        return new ServerStatus(
                UntrustedText.clean(wire.getName()),
                wire.getPlayers(),
                wire.getMaxPlayers(),
                wire.getGuests(),
                wire.getRegistration(),
                wire.getNeedsPassword(),
                ping,
                fingerprint);
    }
}
