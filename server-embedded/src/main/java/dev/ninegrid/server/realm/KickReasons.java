package dev.ninegrid.server.realm;

import dev.ninegrid.server.store.admin.Ban;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The messages for a player who is kicked or banned. */
final class KickReasons {
    static final UserMessage NAME_REGISTERED =
            UserMessage.of("Your name belongs to an account now. Log in with it, or choose another.");

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private KickReasons() {}

    static UserMessage banned(Ban ban) {
        Instant until = ban.until();
        return withReason(
                until == null
                        ? UserMessage.of("You are banned from this server.")
                        : UserMessage.of("You are banned from this server until %s.", TIME.format(until)),
                ban.reason());
    }

    static UserMessage withReason(UserMessage fact, String reason) {
        return reason.isBlank()
                ? fact
                : UserMessage.sentences(fact, UserMessage.of("Reason: %s", UntrustedText.clean(reason)));
    }
}
