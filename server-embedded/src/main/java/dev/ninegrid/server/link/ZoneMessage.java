package dev.ninegrid.server.link;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.Knockback;
import dev.ninegrid.protocol.wire.Wire;
import java.util.List;

/** What a gate tells a zone about one of its connections. */
public sealed interface ZoneMessage {
    Seat seat();

    /** One connection: its gate, and the number that it has there. */
    record Seat(GateLink gate, int number) {}

    /**
     * Gives the player a unit: the one that they have, if they do, whichever seat held it.
     *
     * @param lastInput the number after which this seat's inputs begin
     */
    record Join(Seat seat, Identity identity, Wire.Sync sync, int lastInput) implements ZoneMessage {}

    /** The link has dropped, so the unit stands for the grace period. */
    record Away(Seat seat) implements ZoneMessage {}

    record Leave(Seat seat) implements ZoneMessage {}

    record Inputs(Seat seat, List<Input> inputs) implements ZoneMessage {}

    record Knock(Seat seat, Knockback knockback) implements ZoneMessage {}

    /** One of the game's actions or slash commands, which gets an answer. */
    record Act(Seat seat, Wire.Act act) implements ZoneMessage {}

    record Sync(Seat seat, Wire.Sync sync) implements ZoneMessage {}

    /** Asks for a new epoch, with snapshots of the whole view. */
    record Refresh(Seat seat) implements ZoneMessage {}

    record Debug(Seat seat, boolean checksumEveryFrame, boolean traceSearches) implements ZoneMessage {}
}
