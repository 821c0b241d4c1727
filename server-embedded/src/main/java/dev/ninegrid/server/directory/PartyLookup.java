package dev.ninegrid.server.directory;

import dev.ninegrid.server.link.Identity;
import java.util.List;
import java.util.Optional;

/** Tells the directory which party a player is in. The chat integration owns the parties. */
public interface PartyLookup {
    /** For a world without parties. */
    PartyLookup NONE = player -> Optional.empty();

    /** A party, with the names of all its members. */
    record PartyInfo(String id, List<String> members) {}

    Optional<PartyInfo> of(Identity player);
}
