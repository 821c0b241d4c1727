package dev.ninegrid.server.link;

import dev.ninegrid.server.store.Target;
import java.util.function.Predicate;

/**
 * Who is to be removed from the world. An owner never is. A name also covers the guests whose names look like it,
 * but no other account, since accounts that look alike may be different people.
 *
 * @param sparedSession empty for none
 */
public record Unwanted(Target target, boolean onlyGuests, String sparedSession) implements Predicate<Identity> {
    public static Unwanted anyone(Target target) {
        return new Unwanted(target, false, "");
    }

    public static Unwanted guests(Target target) {
        return new Unwanted(target, true, "");
    }

    @Override
    public boolean test(Identity who) {
        return !who.owner()
                && !(onlyGuests && who.hasAccount())
                && (target.covers(who.name(), who.address()) || (!who.hasAccount() && target.looksLike(who.name())))
                && !who.session().equals(sparedSession);
    }
}
