package dev.ninegrid.server.store.account;

import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An account, as it was when it was read.
 *
 * @param passwordHash null for a local player's account, which no password opens
 */
public record Account(long id, String name, @Nullable String passwordHash, Set<Role> roles, Instant created) {

    public Account {
        roles = Set.copyOf(roles);
    }

    @Override
    public String toString() {
        return "Account[id=" + id + ", name=" + name + ", roles=" + roles + "]";
    }
}
