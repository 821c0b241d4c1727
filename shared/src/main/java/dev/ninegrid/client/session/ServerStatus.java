package dev.ninegrid.client.session;

import com.google.protobuf.ByteString;
import dev.ninegrid.client.Login;
import dev.ninegrid.game.GameNames;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.time.Duration;
import java.util.Optional;

/**
 * The status that a server reports without a login.
 *
 * @param registration whether players may make their own accounts
 * @param needsPassword see {@link Login#withServerPassword}
 * @param fingerprint of its certificate; empty for a server on this machine that uses no TLS
 * @param gameHash see {@link GameNames#hashOfId}; empty if the server does not say which game it runs
 * @param gameTitle empty if its game has none
 */
public record ServerStatus(
        String name,
        int players,
        int maxPlayers,
        boolean guests,
        boolean registration,
        boolean needsPassword,
        Duration ping,
        Optional<String> fingerprint,
        ByteString gameHash,
        String gameTitle) {

    /** A message for the player if this server runs another game than the one with that id and title. */
    public Optional<UserMessage> gameMismatch(String id, String title) {
        if (gameHash.isEmpty() || gameHash.equals(GameNames.hashOfId(id))) {
            return Optional.empty();
        }
        return Optional.of(
                gameTitle.isEmpty() || gameTitle.equals(title)
                        ? UserMessage.of("That server runs another game, and not %s. Check the address.", title)
                        : UserMessage.of("That server runs %s, and not %s. Check the address.", gameTitle, title));
    }

    static ServerStatus of(Wire.ServerInfo wire, Duration ping, Optional<String> fingerprint) {
        return new ServerStatus(
                UntrustedText.clean(wire.getName()),
                wire.getPlayers(),
                wire.getMaxPlayers(),
                wire.getGuests(),
                wire.getRegistration(),
                wire.getNeedsPassword(),
                ping,
                fingerprint,
                wire.getGameHash(),
                UntrustedText.clean(wire.getGameTitle()));
    }
}
