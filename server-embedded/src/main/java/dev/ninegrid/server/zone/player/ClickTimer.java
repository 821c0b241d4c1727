package dev.ninegrid.server.zone.player;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.zone.movement.MovementAgent;
import org.jspecify.annotations.Nullable;

/**
 * Times one player's clicks on their way through the zone, for the workbench. A newer click replaces an earlier one, as
 * it does for the unit.
 */
public final class ClickTimer {
    private @Nullable TimedClick click;

    private record TimedClick(int sequence, long arrivedNanos, long readNanos, long searchedBefore) {}

    public void noteInputs(ZoneMessage.Inputs inputs, MovementAgent movement, long nowNanos) {
        for (Input input : inputs.inputs()) {
            if (input.intent() instanceof Intent.WalkTo) {
                click = new TimedClick(input.sequence(), inputs.arrivedNanos(), nowNanos, movement.searchNanos());
            }
        }
    }

    /** Call once a frame has gone to the gate. */
    public void report(ConnectionRef connection, MovementAgent movement, long frame, long startNanos, long endNanos) {
        if (click == null || movement.ack().sequence() < click.sequence()) {
            return;
        }
        long untilFrame = startNanos - click.readNanos();
        long search = Math.min(untilFrame, movement.searchNanos() - click.searchedBefore());
        connection.trace(
                Wire.ClickTrace.newBuilder()
                        .setSequence(click.sequence())
                        .setFrame(frame)
                        .setInbox(Journal.shortMicros(click.readNanos() - click.arrivedNanos()))
                        .setSearch(Journal.shortMicros(search))
                        .setWait(Journal.shortMicros(untilFrame - search))
                        .setRun(Journal.shortMicros(endNanos - startNanos))
                        .build(),
                click.arrivedNanos());
        click = null;
    }
}
