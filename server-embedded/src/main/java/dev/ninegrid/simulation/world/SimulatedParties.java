package dev.ninegrid.simulation.world;

import dev.ninegrid.server.directory.PartyLookup;
import dev.ninegrid.server.link.Identity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The parties of a simulated world. It stands in for the chat service, which owns them on a server. */
final class SimulatedParties implements PartyLookup {
    private final Map<String, PartyInfo> byMember = new HashMap<>();
    private int lastId;

    @Override
    public Optional<PartyInfo> of(Identity player) {
        return Optional.ofNullable(byMember.get(player.name()));
    }

    /** Takes the players out of any other party. */
    void form(List<String> names) {
        names.forEach(this::leave);
        var party = new PartyInfo("party:" + ++lastId, names);
        names.forEach(name -> byMember.put(name, party));
    }

    void leave(String name) {
        byMember.remove(name);
        byMember.replaceAll((member, party) -> new PartyInfo(
                party.id(),
                party.members().stream().filter(other -> !other.equals(name)).toList()));
    }

    void clear() {
        byMember.clear();
    }
}
