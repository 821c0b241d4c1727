package dev.ninegrid.server.directory;

import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.SessionState;
import dev.ninegrid.server.link.Takeover;
import dev.ninegrid.server.link.Takeover.TakeoverKind;
import dev.ninegrid.text.UserMessage;
import org.jspecify.annotations.Nullable;

/** Decides who keeps a name when a login asks for one that an online player has. */
public final class TakeoverRule {
    private TakeoverRule() {}

    /**
     * Decides who keeps a name.
     *
     * @param holder the online player who has the name, or a guest whose name looks like it; null if there is none
     */
    public static Takeover decide(Identity joining, @Nullable SessionState holder) {
        if (holder == null) {
            return Takeover.NO_CONFLICT;
        }
        Identity current = holder.identity();
        boolean ownsName = joining.hasAccount() || joining.owner();
        // A guest who has registered keeps their key, so the old guest login must not take the account's unit.
        if (joining.key().equals(current.key()) && (ownsName || !current.hasAccount())) {
            return Takeover.bySamePlayer(joining);
        }
        if (ownsName) {
            return new Takeover(
                    TakeoverKind.DISPLACES_HOLDER,
                    UserMessage.of("The name '%s' belongs to an account now. Choose another name.", joining.name()));
        }
        return new Takeover(
                TakeoverKind.REFUSED,
                holder.isAway() && !current.hasAccount()
                        ? UserMessage.of(
                                "The name '%s' is kept for a guest who may still reconnect."
                                        + " If that was you, try again in a minute, or choose another name.",
                                current.name())
                        : UserMessage.of("Someone here is called '%s' already. Choose another name.", current.name()));
    }
}
