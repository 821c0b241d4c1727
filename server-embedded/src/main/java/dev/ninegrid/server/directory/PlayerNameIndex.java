package dev.ninegrid.server.directory;

import dev.ninegrid.protocol.text.ConfusableNameIndex;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.text.UntrustedText;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds players by name, ignoring case, and guests also by look-alike names. It keeps the order of insertion.
 *
 * @param <P> what the owner of this index keeps for each player
 */
public final class PlayerNameIndex<P> {
    private final Function<P, Identity> identities;
    private final Map<String, P> byKey = new LinkedHashMap<>();

    /** Accounts are left out, since the realm checks new names against all of those. */
    private final ConfusableNameIndex<P> guests = new ConfusableNameIndex<>();

    public PlayerNameIndex(Function<P, Identity> identities) {
        this.identities = identities;
    }

    /** Replaces the player who has exactly that name, if any does. */
    public void put(P player) {
        Identity who = identities.apply(player);
        Optional.ofNullable(byKey.put(UntrustedText.nameKey(who.name()), player))
                .ifPresent(guests::remove);
        if (!who.hasAccount()) {
            guests.add(who.name(), player);
        }
    }

    public void remove(P player) {
        byKey.remove(UntrustedText.nameKey(identities.apply(player).name()), player);
        guests.remove(player);
    }

    public Optional<P> named(String name) {
        return Optional.ofNullable(byKey.get(UntrustedText.nameKey(name)));
    }

    /** The player who has the name, or else a guest whose name looks like it. */
    public Optional<P> holderOf(String name) {
        return named(name).or(() -> guests.find(name).stream().findFirst());
    }

    /** A live view. */
    public Collection<P> all() {
        return Collections.unmodifiableCollection(byKey.values());
    }
}
