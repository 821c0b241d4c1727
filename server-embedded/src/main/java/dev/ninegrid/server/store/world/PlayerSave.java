package dev.ninegrid.server.store.world;

import org.jspecify.annotations.Nullable;

/**
 * A player's state, to be written only if {@code epoch} is still that of their latest {@link PlayerClaim}.
 *
 * @param isShared whether others' state may depend on it, since more than their place and stamina has changed
 * @param isLast whether they have logged out, so that another server need not ask for them
 * @param readMail the messages that the state has taken in, if there are new ones
 */
public record PlayerSave(
        long accountId,
        long epoch,
        SavedPlayer player,
        boolean isShared,
        boolean isLast,
        @Nullable ReadMail readMail) {
    /** One game's messages, up to and including a number. */
    public record ReadMail(String game, long number) {}

    /** This and a later save of the same claim, as one. */
    public PlayerSave then(PlayerSave later) {
        return new PlayerSave(
                accountId,
                epoch,
                later.player,
                isShared || later.isShared,
                later.isLast,
                later.readMail == null ? readMail : later.readMail);
    }
}
