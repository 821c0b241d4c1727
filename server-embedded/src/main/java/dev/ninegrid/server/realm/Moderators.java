package dev.ninegrid.server.realm;

import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.store.Account;
import dev.ninegrid.server.store.Ban;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.Role;
import dev.ninegrid.server.store.StoreException;
import dev.ninegrid.server.store.Target;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Judges kicks and bans that come from players. It reads their roles each time, so a change holds at once. */
public final class Moderators implements RealmLink {
    private static final Logger LOG = LoggerFactory.getLogger(Moderators.class);
    private static final int PLAYER = 0;
    private static final int MODERATOR = 1;
    private static final int ADMIN = 2;
    private static final int OWNER = 3;

    private final Database database;
    private final StoreHealth health;
    private final Executor clerks;

    public Moderators(Database database, StoreHealth health, Executor clerks) {
        this.database = database;
        this.health = health;
        this.clerks = clerks;
    }

    @Override
    public CompletableFuture<Wire.Answer> authorize(Identity moderator, Wire.Moderate request) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        if (health.problem().isEmpty()) {
                            return judge(moderator, PlayerText.clean(request.getName()), request.getBan());
                        }
                    } catch (StoreException failure) {
                        health.failed(StoreHealth.Use.WRITING, failure);
                    }
                    return refusal(
                            Wire.Answer.Code.UNAVAILABLE,
                            "The server cannot use its database just now. Try again in a while.");
                },
                clerks);
    }

    private Wire.Answer judge(Identity moderator, String name, boolean ban) throws StoreException {
        int rank = moderator.owner()
                ? OWNER
                : rankOf(database.accounts()
                        .find(moderator.name())
                        .filter(account -> account.id() == moderator.account()));
        if (rank == PLAYER) {
            return refusal(
                    Wire.Answer.Code.FORBIDDEN, "Only moderators and admins may do that. Ask the server's host.");
        }
        if (rank <= rankOf(database.accounts().find(name))) {
            return refusal(
                    Wire.Answer.Code.FORBIDDEN,
                    "'" + name + "' has a role no lower than yours. Ask the server's host.");
        }
        // Not over an operator's ban, whose reason and end would be lost.
        if (ban
                && database.bans().all(Instant.now()).stream()
                        .noneMatch(earlier -> earlier.target().equals(Target.name(name)))) {
            database.bans().add(new Ban(Target.name(name), "Banned by " + moderator.name() + ".", null));
        }
        LOG.info("'{}' {} '{}'", moderator.name(), ban ? "bans" : "kicks", name);
        return Wire.Answer.getDefaultInstance();
    }

    private static int rankOf(Optional<Account> account) {
        Set<Role> roles = account.map(Account::roles).orElse(Set.of());
        return roles.contains(Role.ADMIN) ? ADMIN : roles.contains(Role.MODERATOR) ? MODERATOR : PLAYER;
    }

    private static Wire.Answer refusal(Wire.Answer.Code code, String reason) {
        return Wire.Answer.newBuilder().setCode(code).setReason(reason).build();
    }
}
