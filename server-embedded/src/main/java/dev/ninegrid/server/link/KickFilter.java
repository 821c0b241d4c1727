package dev.ninegrid.server.link;

import dev.ninegrid.server.store.admin.ModerationTarget;
import java.util.function.Predicate;

/**
 * Selects the players to kick. It never matches an owner. A name also matches guests whose names look like it, but no
 * other account, since accounts that look alike may belong to different people.
 *
 * @param sparedSession a session that is never matched; empty for none
 */
public record KickFilter(ModerationTarget target, boolean onlyGuests, String sparedSession)
        implements Predicate<Identity> {
    public static KickFilter anyone(ModerationTarget target) {
        return new KickFilter(target, false, "");
    }

    public static KickFilter guests(ModerationTarget target) {
        return new KickFilter(target, true, "");
    }

    @Override
    public boolean test(Identity who) {
        return !who.owner()
                && !(onlyGuests && who.hasAccount())
                && (target.covers(who.name(), who.address()) || (!who.hasAccount() && target.looksLike(who.name())))
                && !who.session().equals(sparedSession);
    }
}
