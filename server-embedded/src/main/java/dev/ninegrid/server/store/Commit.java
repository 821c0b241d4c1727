package dev.ninegrid.server.store;

import java.util.List;

/** Changes that depend on each other, and so are written together or not at all. */
public record Commit(List<Save> players, List<ZoneSave> zones, List<OutgoingMessage> messages) {
    public Commit {
        players = List.copyOf(players);
        zones = List.copyOf(zones);
        messages = List.copyOf(messages);
    }
}
