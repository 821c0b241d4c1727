package dev.ninegrid.server.realm;

import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.net.Denial;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.store.Account;
import dev.ninegrid.server.store.Ban;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.Role;
import dev.ninegrid.server.store.StoreException;
import dev.ninegrid.server.store.Target;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.commons.lang3.function.FailableRunnable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Judges the kicks, bans, mutes and debug orders that come from players. It reads their roles each time, so a change holds at once. */
final class Moderators {
    private static final Logger LOG = LoggerFactory.getLogger(Moderators.class);
    private static final int PLAYER = 0;
    private static final int MODERATOR = 1;
    private static final int ADMIN = 2;
    private static final int OWNER = 3;

    private final Database database;
    private final StoreHealth health;
    private final Executor clerks;
    private final InstantSource clock;

    Moderators(Database database, StoreHealth health, Executor clerks, InstantSource clock) {
        this.clock = clock;
        this.database = database;
        this.health = health;
        this.clerks = clerks;
    }

    CompletableFuture<Void> authorize(Identity moderator, Wire.Moderate request) {
        return judge(() -> {
            String name = PlayerText.clean(request.getName());
            requireHigherRank(moderator, name);
            store(moderator, name, request);
            LOG.info("'{}' orders a {} of '{}'", moderator.name(), request.getKind(), name);
        });
    }

    CompletableFuture<Void> requireDebugger(Identity player) {
        if (player.owner()) {
            return CompletableFuture.completedFuture(null);
        }
        Denial denied = Denial.forbidden(
                "That needs the debug role. The server's host can give it to an account: ninegrid admin grant NAME debug");
        return !player.hasAccount()
                ? CompletableFuture.failedFuture(denied)
                : judge(() -> {
                    if (accountOf(player)
                            .filter(account -> account.roles().contains(Role.DEBUG))
                            .isEmpty()) {
                        throw denied;
                    }
                });
    }

    private CompletableFuture<Void> judge(FailableRunnable<StoreException> judging) {
        return CompletableFuture.runAsync(
                () -> {
                    if (health.problem().isPresent()) {
                        throw Denial.noDatabase();
                    }
                    try {
                        judging.run();
                    } catch (StoreException failure) {
                        health.failed(StoreHealth.Use.WRITING, failure);
                        throw Denial.noDatabase();
                    }
                },
                clerks);
    }

    private Optional<Account> accountOf(Identity player) throws StoreException {
        return database.accounts().find(player.name()).filter(account -> account.id() == player.account());
    }

    private void requireHigherRank(Identity moderator, String name) throws StoreException {
        int rank = moderator.owner() ? OWNER : rankOf(accountOf(moderator));
        if (rank == PLAYER) {
            throw Denial.forbidden("Only moderators and admins may do that. Ask the server's host.");
        }
        if (rank <= rankOf(database.accounts().find(name))) {
            throw Denial.forbidden("'" + name + "' has a role no lower than yours. Ask the server's host.");
        }
    }

    private void store(Identity moderator, String name, Wire.Moderate request) throws StoreException {
        switch (request.getKind()) {
            case BAN -> {
                // Not over an operator's ban, whose reason and end would be lost.
                if (database.bans().all(Instant.now()).stream()
                        .noneMatch(earlier -> earlier.target().equals(Target.name(name)))) {
                    database.bans().add(new Ban(Target.name(name), "Banned by " + moderator.name() + ".", null));
                }
            }
            case MUTE -> {
                if (request.getMinutes() < 0 || request.getMinutes() > Protocol.MAX_MUTE_MINUTES) {
                    throw Denial.invalid("A mute lasts up to " + Protocol.MAX_MUTE_MINUTES + " minutes. Give fewer.");
                }
                database.mutes().set(name, clock.instant().plus(Duration.ofMinutes(request.getMinutes())));
            }
            case KICK -> {}
            case UNRECOGNIZED -> throw Denial.invalid("The server knows no such order. Update it.");
        }
    }

    private static int rankOf(Optional<Account> account) {
        Set<Role> roles = account.map(Account::roles).orElse(Set.of());
        return roles.contains(Role.ADMIN) ? ADMIN : roles.contains(Role.MODERATOR) ? MODERATOR : PLAYER;
    }
}
