package dev.ninegrid.launcher.admin;

import com.google.gson.JsonObject;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.admin.AdminOrder;
import dev.ninegrid.server.store.admin.Ban;
import dev.ninegrid.server.store.admin.LinkedAddressRestriction;
import dev.ninegrid.server.store.admin.ModerationTarget;
import dev.ninegrid.text.UntrustedText;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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

    /** A subcommand whose target is either a name or an address. */
    abstract static class BanTargetTask extends AdminTask {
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

        ModerationTarget target(Terminal terminal) {
            if (name != null && address == null) {
                if (addressIn(name) != null) {
                    terminal.printNote(
                            "'" + name + "' is taken as a player's name. For the address, put --address before it.");
                }
                return ModerationTarget.name(checkedName(name));
            }
            if (address == null || name != null) {
                throw usageError("Give either a NAME or --address IP.");
            }
            InetAddress parsed = addressIn(address);
            if (parsed == null) {
                throw usageError(
                        "'" + UntrustedText.excerpt(address)
                                + "' is not an IP address. Give one such as 203.0.113.7 or 2001:db8::1, with no port or range.");
            }
            return ModerationTarget.address(parsed);
        }

        // Accepts an IPv6 address with /64 too, since the list of bans shows it that way.
        private static @Nullable InetAddress addressIn(String typed) {
            String text = typed.strip();
            return NetUtil.createInetAddressFromIpAddressString(
                    text.contains(":") ? text.replaceFirst("/64$", "") : text);
        }
    }

    @Command(name = "ban", description = "Keeps a name or an address out, and removes them from the game now.")
    static final class AddBan extends BanTargetTask {
        @Option(names = "--for", paramLabel = "TIME", description = "Such as 30m, 12h or 7d. Default: for ever.")
        private @Nullable String length;

        @Mixin
        private ReasonFlag reason;

        @Override
        void run(Terminal terminal) throws ConfigException, IOException {
            Instant until = length == null
                    ? null
                    : Instant.now().truncatedTo(ChronoUnit.SECONDS).plus(durationOf(length));
            ModerationTarget typed = target(terminal);
            String why = reason.text();
            try (Database database = admin.open()) {
                ModerationTarget target = typed.isAddress()
                        ? typed
                        : ModerationTarget.name(database.accounts().resolve(typed.toString()));
                LinkedAddressRestriction link = target.isAddress()
                        ? null
                        : database.recentPlayers()
                                .linkFor(target.toString(), Instant.now())
                                .orElse(null);
                var ban = new Ban(target, why, until, link);
                database.bans().add(ban);
                terminal.printRow("Banned " + ban.target() + (until == null ? " for ever." : " until " + until + "."));
                if (link != null) {
                    terminal.printNote(
                            "Guests and new accounts from %1$s are kept out too. 'ninegrid admin unban --address %1$s' admits them."
                                    .formatted(link.address()));
                }
                boolean removed = new AdminOrderClient(database)
                        .remove(AdminOrder.OrderKind.BAN, ban.target(), ban.reason(), terminal);
                if (!removed && !target.isAddress() && !isKnown(target.toString(), database)) {
                    terminal.printNote(
                            "Nobody called '%s' is online or has an account, so only that name is banned. Check the spelling, and give a reason with --reason."
                                    .formatted(target));
                }
            }
        }

        private static boolean isKnown(String name, Database database) throws IOException {
            return database.accounts().find(name).isPresent()
                    || database.recentPlayers().addressOf(name, Instant.now()).isPresent();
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
            throw usageError("--for '%s' is no time from 1s to %dd. Give one such as 30m, 12h or 7d."
                    .formatted(UntrustedText.excerpt(typed), LONGEST.toDays()));
        }
    }

    @Command(name = "unban", description = "Lifts a ban.")
    static final class RemoveBan extends BanTargetTask {
        @Override
        void run(Terminal terminal) throws ConfigException, IOException {
            ModerationTarget target = target(terminal);
            try (Database database = admin.open()) {
                ModerationTarget lifted = target;
                if (!database.bans().remove(target)) {
                    lifted = onlyLookAlike(database, target)
                            .orElseThrow(() -> new IOException(
                                    "There is no ban on '" + target + "'. 'ninegrid admin bans' lists them."));
                    database.bans().remove(lifted);
                }
                terminal.printRow("Lifted the ban on " + lifted + ".");
            }
        }

        /**
         * The one ban whose name is confusable with this one, if any. An account's exact name means only that account.
         */
        private static Optional<ModerationTarget> onlyLookAlike(Database database, ModerationTarget target)
                throws IOException {
            if (target.isAddress()
                    || database.accounts().find(target.toString()).isPresent()) {
                return Optional.empty();
            }
            List<ModerationTarget> alike = database.bans().onVariantsOf(target.toString(), Instant.now()).stream()
                    .map(Ban::target)
                    .filter(banned -> banned.looksLike(target.toString()))
                    .toList();
            return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
        }
    }

    @Command(name = "bans", description = "Lists the bans in force: kind, name or address, end, reason.")
    static final class ListBans extends ListingTask {

        @Override
        void run(Terminal terminal) throws ConfigException, IOException {
            try (Database database = admin.open()) {
                List<Ban> bans = database.bans().all(Instant.now());
                show("bans", bans, ListBans::toJson, ListBans::toFields, "Nobody is banned.");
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
            LinkedAddressRestriction link = ban.link();
            if (link != null && link.until().isAfter(Instant.now())) {
                json.addProperty("linked_address", link.address().toString());
            }
            return json;
        }

        private static String kindOf(Ban ban) {
            return ban.target().isAddress() ? "address" : "name";
        }
    }
}
