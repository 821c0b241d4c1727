package dev.ninegrid.server.directory;

import dev.ninegrid.server.link.Identity;
import java.util.List;
import java.util.Optional;

/** What the atlas must know of parties, which the chat keeps. */
public interface PartyLookup {
    /** Nobody is in one. */
    PartyLookup NONE = player -> Optional.empty();

    /** A party, with the names of all its members. */
    record PartyInfo(String id, List<String> members) {}

    Optional<PartyInfo> of(Identity player);
}
