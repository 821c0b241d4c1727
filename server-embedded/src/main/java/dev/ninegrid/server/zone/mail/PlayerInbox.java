package dev.ninegrid.server.zone.mail;

import dev.ninegrid.server.saving.PlayerMail;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The mail that a player has received and that has not taken effect yet. It is saved with the player. */
public final class PlayerInbox {
    private final List<String> bodies = new ArrayList<>();
    private long lastNumber;

    /** A copy of the encoded {@link PlayerMail}, oldest first. */
    public List<String> bodies() {
        return List.copyOf(bodies);
    }

    public int size() {
        return bodies.size();
    }

    public void add(String body) {
        bodies.add(body);
    }

    public void remove(String body) {
        bodies.remove(body);
    }

    public void removeNewest() {
        bodies.remove(bodies.size() - 1);
    }

    /** The number of the last message that was read from the database. */
    public long lastNumber() {
        return lastNumber;
    }

    public void setLastNumber(long number) {
        lastNumber = number;
    }

    /** Fills the inbox of a player who is being loaded. */
    public void load(Collection<String> saved, long savedLastNumber) {
        bodies.addAll(saved);
        lastNumber = savedLastNumber;
    }
}
