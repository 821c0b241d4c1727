package dev.ninegrid.server.atlas;

import dev.ninegrid.server.link.Identity;
import java.util.List;
import java.util.Optional;

/** What the atlas must know of parties, which the chat keeps. */
public interface Parties {
    /** Nobody is in one. */
    Parties NONE = player -> Optional.empty();

    /** A party, with the names of all its members. */
    record Party(String id, List<String> members) {}

    Optional<Party> of(Identity player);
}
