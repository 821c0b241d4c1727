package dev.ninegrid.server.zone;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import org.jspecify.annotations.Nullable;

/** Times one player's clicks on their way through the zone. A newer click replaces the one before, as it does for the unit. */
final class ClickTimer {
    private @Nullable Click click;

    private record Click(int sequence, long arrivedNanos, long readNanos, long searchedBefore) {}

    void read(ZoneMessage.Inputs inputs, Walker walker, long nowNanos) {
        for (Input input : inputs.inputs()) {
            if (input.intent() instanceof Intent.WalkTo) {
                click = new Click(input.sequence(), inputs.arrivedNanos(), nowNanos, walker.searchNanos());
            }
        }
    }

    /** Call once a frame has gone to the gate. */
    void report(Seat seat, Walker walker, long frame, long startNanos, long endNanos) {
        if (click == null || walker.receipt().sequence() < click.sequence()) {
            return;
        }
        long untilFrame = startNanos - click.readNanos();
        long search = Math.min(untilFrame, walker.searchNanos() - click.searchedBefore());
        seat.trace(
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
