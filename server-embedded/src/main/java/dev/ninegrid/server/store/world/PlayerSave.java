package dev.ninegrid.server.store.world;

import com.google.gson.annotations.SerializedName;
import org.jspecify.annotations.Nullable;

/**
 * A player's state, to be written only if its fencing token is still that of their latest {@link PlayerClaim}.
 *
 * @param fencingToken named {@code epoch} in the files of unsaved changes, like its column
 * @param isShared whether others' state may depend on it, because more than position and stamina has changed
 * @param isLast whether the player has logged out, which releases the claim
 * @param readMail the messages that this state already includes, if there are new ones
 */
public record PlayerSave(
        long accountId,
        @SerializedName("epoch") long fencingToken,
        SavedPlayer player,
        boolean isShared,
        boolean isLast,
        @Nullable ReadMail readMail) {
    /** One game's messages, up to and including a number. */
    public record ReadMail(String game, long number) {}

    /** Merges this save with a later one under the same claim. */
    public PlayerSave then(PlayerSave later) {
        return new PlayerSave(
                accountId,
                fencingToken,
                later.player,
                isShared || later.isShared,
                later.isLast,
                later.readMail == null ? readMail : later.readMail);
    }
}
