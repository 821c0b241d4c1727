package dev.ninegrid.server.realm;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.net.RequestRefusedException;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.account.Account;
import dev.ninegrid.server.store.account.Role;
import dev.ninegrid.server.store.admin.Ban;
import dev.ninegrid.server.store.admin.ModerationTarget;
import dev.ninegrid.server.store.admin.Mute;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.commons.lang3.function.FailableSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Authorizes the kicks, bans, mutes and debug orders that players send, and stores bans and mutes. Roles are read from
 * the database for each request, so a change takes effect at once.
 */
final class ModeratorRights {
    private static final Logger LOG = LoggerFactory.getLogger(ModeratorRights.class);
    private static final int PLAYER = 0;
    private static final int MODERATOR = 1;
    private static final int ADMIN = 2;
    private static final int OWNER = 3;

    private final Database database;
    private final StoreHealth health;
    private final Executor queries;
    private final InstantSource clock;

    ModeratorRights(Database database, StoreHealth health, Executor queries, InstantSource clock) {
        this.clock = clock;
        this.database = database;
        this.health = health;
        this.queries = queries;
    }

    CompletableFuture<RealmLink.ResolvedName> authorize(
            Identity moderator, Wire.Moderate request, Map<String, Boolean> online) {
        return query(() -> {
            String typed = UntrustedText.clean(request.getName());
            String name = database.accounts().resolve(typed);
            requireHigherRank(moderator, name);
            boolean known = isKnown(typed, online);
            boolean unmutes = request.getKind() == Wire.Moderate.Kind.MUTE && request.getMinutes() == 0;
            if (unmutes) {
                known |= database.mutes().all().stream().anyMatch(mute -> ConfusableNames.match(mute.name(), name));
            }
            if (!known && (unmutes || request.getKind() == Wire.Moderate.Kind.BAN)) {
                refuseWordsAfterAName(unmutes ? "/unmute" : "/ban", typed, online);
            }
            store(moderator, name, request);
            LOG.info("'{}' orders a {} of '{}'", moderator.name(), request.getKind(), name);
            return new RealmLink.ResolvedName(name, known);
        });
    }

    private boolean isKnown(String typed, Map<String, Boolean> online) throws StoreException {
        return online.getOrDefault(typed, false)
                || database.accounts().find(database.accounts().resolve(typed)).isPresent()
                || database.recentPlayers().addressOf(typed, clock.instant()).isPresent();
    }

    /** "/ban Robo spam" is meant for Robo, unless someone is called "Robo spam". */
    private void refuseWordsAfterAName(String command, String typed, Map<String, Boolean> online)
            throws StoreException {
        for (String beginning : online.keySet()) {
            if (isKnown(beginning, online)) {
                throw RequestRefusedException.invalid(UserMessage.of(
                        "Nobody called '%1$s' is online or has an account, so nothing was done. %2$s takes only a name, as in: %2$s %3$s",
                        typed, command, beginning));
            }
        }
    }

    CompletableFuture<Void> requireDebugger(Identity player) {
        if (player.owner()) {
            return CompletableFuture.completedFuture(null);
        }
        RequestRefusedException denied = RequestRefusedException.forbidden(
                UserMessage.of("That needs the debug role. The server's host can give it to an account: ninegrid admin"
                        + " grant NAME debug"));
        return !player.hasAccount()
                ? CompletableFuture.failedFuture(denied)
                : query(() -> {
                    if (accountOf(player)
                            .filter(account -> account.roles().contains(Role.DEBUG))
                            .isEmpty()) {
                        throw denied;
                    }
                    return null;
                });
    }

    private <T> CompletableFuture<T> query(FailableSupplier<T, StoreException> work) {
        return CompletableFuture.supplyAsync(
                () -> {
                    if (health.problem().isPresent()) {
                        throw RequestRefusedException.noDatabase();
                    }
                    try {
                        return work.get();
                    } catch (StoreException failure) {
                        health.failed(StoreHealth.Operation.WRITING, failure);
                        throw RequestRefusedException.noDatabase();
                    }
                },
                queries);
    }

    private Optional<Account> accountOf(Identity player) throws StoreException {
        return database.accounts().find(player.name()).filter(account -> account.id() == player.account());
    }

    private void requireHigherRank(Identity moderator, String name) throws StoreException {
        int rank = moderator.owner() ? OWNER : rankOf(accountOf(moderator));
        if (rank == PLAYER) {
            throw RequestRefusedException.forbidden(
                    UserMessage.of("Only moderators and admins may do that. Ask the server's host."));
        }
        if (rank <= rankOf(database.accounts().find(name))) {
            throw RequestRefusedException.forbidden(
                    UserMessage.of("'%s' has a role no lower than yours. Ask the server's host.", name));
        }
    }

    private void store(Identity moderator, String name, Wire.Moderate request) throws StoreException {
        switch (request.getKind()) {
            case BAN -> ban(moderator, name);
            case MUTE -> mute(name, request.getMinutes());
            case KICK -> {}
            case UNRECOGNIZED ->
                throw RequestRefusedException.invalid(UserMessage.of("The server knows no such order. Update it."));
        }
    }

    private void ban(Identity moderator, String name) throws StoreException {
        Instant now = clock.instant();
        // Keeps an existing ban, whose reason and end date would otherwise be lost.
        if (database.bans().all(now).stream()
                .noneMatch(earlier -> earlier.target().equals(ModerationTarget.name(name)))) {
            database.bans()
                    .add(new Ban(
                            ModerationTarget.name(name),
                            "Banned by " + moderator.name() + ".",
                            null,
                            database.recentPlayers().linkFor(name, now).orElse(null)));
        }
    }

    private void mute(String name, int minutes) throws StoreException {
        if (minutes < 0 || minutes > Protocol.MAX_MUTE_MINUTES) {
            throw RequestRefusedException.invalid(
                    "A mute lasts up to " + Protocol.MAX_MUTE_MINUTES + " minutes. Give fewer.");
        }
        Instant now = clock.instant();
        database.mutes().prune(now);
        if (minutes > 0) {
            database.mutes()
                    .set(new Mute(
                            name,
                            now.plus(Duration.ofMinutes(minutes)),
                            database.recentPlayers().linkFor(name, now).orElse(null)));
        } else if (!database.mutes().lift(name)
                && database.accounts().find(name).isEmpty()) {
            unmuteGuest(name, now);
        }
    }

    /** A guest who has no mute of their own may be covered by another name's. */
    private void unmuteGuest(String name, Instant now) throws StoreException {
        for (Mute mute : database.mutes().all()) {
            if (ConfusableNames.match(mute.name(), name)
                    && database.accounts().find(mute.name()).isEmpty()) {
                database.mutes().lift(mute.name());
                return;
            }
            if (mute.isOfVariant(name)) {
                throw RequestRefusedException.invalid(
                        UserMessage.of("'%s' is muted because '%s' is. Unmute that name.", name, mute.name()));
            }
        }
        Optional<ModerationTarget> address = database.recentPlayers().addressOf(name, now);
        if (address.isPresent()) {
            database.mutes().unlink(address.get());
        }
    }

    private static int rankOf(Optional<Account> account) {
        Set<Role> roles = account.map(Account::roles).orElse(Set.of());
        return roles.contains(Role.ADMIN) ? ADMIN : roles.contains(Role.MODERATOR) ? MODERATOR : PLAYER;
    }
}
