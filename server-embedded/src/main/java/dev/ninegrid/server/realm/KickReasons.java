package dev.ninegrid.server.realm;

import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.server.store.admin.Ban;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The messages for a player who is kicked or banned. */
final class KickReasons {
    static final String NAME_REGISTERED = "Your name belongs to an account now. Log in with it, or choose another.";

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private KickReasons() {}

    static String banned(Ban ban) {
        Instant until = ban.until();
        return withReason(
                "You are banned from this server" + (until == null ? "" : " until " + TIME.format(until)),
                ban.reason());
    }

    static String withReason(String fact, String reason) {
        return fact + "." + (reason.isBlank() ? "" : " Reason: " + PlayerText.clean(reason));
    }
}
