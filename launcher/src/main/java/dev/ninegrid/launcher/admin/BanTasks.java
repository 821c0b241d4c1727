package dev.ninegrid.launcher.admin;

import com.google.gson.JsonObject;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.server.store.Ban;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.Order;
import dev.ninegrid.server.store.Target;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The subcommands for bans. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class BanTasks {
    private static final Pattern LENGTH = Pattern.compile("([0-9]{1,7}) ?([smhd])");
    private static final Duration LONGEST = Duration.ofDays(3_650);

    private BanTasks() {}

    /** Takes either a name or an address. */
    abstract static class Aimed extends Task {
        @Parameters(
                paramLabel = "NAME",
                arity = "0..1",
                description = "A name in any letter case, whether or not it is an account's.")
        private @Nullable String name;

        @Option(
                names = "--address",
                paramLabel = "IP",
                description = "In place of a name. An IPv6 address stands for its whole /64.")
        private @Nullable String address;

        Target target(Operator operator) {
            if (name != null && address == null) {
                if (addressIn(name) != null) {
                    operator.remark(
                            "'" + name + "' is taken as a player's name. For the address, put --address before it.");
                }
                return Target.name(checkedName(name));
            }
            if (address == null || name != null) {
                throw wrongCall("Give either a NAME or --address IP.");
            }
            InetAddress parsed = addressIn(address);
            if (parsed == null) {
                throw wrongCall(
                        "'" + PlayerText.excerpt(address)
                                + "' is not an IP address. Give one such as 203.0.113.7 or 2001:db8::1, with no port or range.");
            }
            return Target.address(parsed);
        }

        // The list of bans shows an IPv6 one with /64.
        private static @Nullable InetAddress addressIn(String typed) {
            String text = typed.strip();
            return NetUtil.createInetAddressFromIpAddressString(
                    text.contains(":") ? text.replaceFirst("/64$", "") : text);
        }
    }

    @Command(name = "ban", description = "Keeps a name or an address out, and removes them from the game now.")
    static final class Add extends Aimed {
        @Option(names = "--for", paramLabel = "TIME", description = "Such as 30m, 12h or 7d. Default: for ever.")
        private @Nullable String length;

        @Mixin
        private Reason reason;

        @Override
        void run(Operator operator) throws ConfigException, IOException {
            Instant until = length == null
                    ? null
                    : Instant.now().truncatedTo(ChronoUnit.SECONDS).plus(durationOf(length));
            var ban = new Ban(target(operator), reason.text(), until);
            try (Database database = admin.open()) {
                database.bans().add(ban);
                operator.tell("Banned " + ban.target() + (until == null ? " for ever." : " until " + until + "."));
                new RunningServer(database).remove(Order.Kind.BAN, ban.target(), ban.reason(), operator);
            }
        }

        private Duration durationOf(String typed) {
            // Lower case only, since 3M may mean months.
            Matcher parts = LENGTH.matcher(typed.strip());
            if (parts.matches()) {
                Duration duration = Duration.of(
                        Long.parseLong(parts.group(1)),
                        switch (parts.group(2)) {
                            case "s" -> ChronoUnit.SECONDS;
                            case "m" -> ChronoUnit.MINUTES;
                            case "h" -> ChronoUnit.HOURS;
                            default -> ChronoUnit.DAYS;
                        });
                if (!duration.isZero() && duration.compareTo(LONGEST) <= 0) {
                    return duration;
                }
            }
            throw wrongCall("--for '%s' is no time from 1s to %dd. Give one such as 30m, 12h or 7d."
                    .formatted(PlayerText.excerpt(typed), LONGEST.toDays()));
        }
    }

    @Command(name = "unban", description = "Lifts a ban.")
    static final class Remove extends Aimed {
        @Override
        void run(Operator operator) throws ConfigException, IOException {
            Target target = target(operator);
            try (Database database = admin.open()) {
                if (!database.bans().remove(target)) {
                    throw new IOException("There is no ban on '" + target + "'. 'ninegrid admin bans' lists them.");
                }
                operator.tell("Lifted the ban on " + target + ".");
            }
        }
    }

    @Command(name = "bans", description = "Lists the bans in force: kind, name or address, end, reason.")
    static final class ListAll extends Listing {

        @Override
        void run(Operator operator) throws ConfigException, IOException {
            try (Database database = admin.open()) {
                List<Ban> bans = database.bans().all(Instant.now());
                show("bans", bans, ListAll::toJson, ListAll::toFields, "Nobody is banned.");
            }
        }

        private static String[] toFields(Ban ban) {
            return new String[] {
                kindOf(ban), ban.target().toString(), Objects.toString(ban.until(), "for ever"), ban.reason()
            };
        }

        private static JsonObject toJson(Ban ban) {
            Instant until = ban.until();
            var json = new JsonObject();
            json.addProperty("kind", kindOf(ban));
            json.addProperty("target", ban.target().toString());
            json.addProperty("until", until == null ? null : until.toString());
            json.addProperty("reason", ban.reason());
            return json;
        }

        private static String kindOf(Ban ban) {
            return ban.target().isAddress() ? "address" : "name";
        }
    }
}
