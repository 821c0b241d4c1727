package dev.ninegrid.server.store.world;

import java.util.List;

/** Changes that depend on each other, and so are written together or not at all. */
public record WorldCommit(List<PlayerSave> players, List<ZoneSave> zones, List<OutgoingMail> messages) {
    public WorldCommit {
        players = List.copyOf(players);
        zones = List.copyOf(zones);
        messages = List.copyOf(messages);
    }
}
