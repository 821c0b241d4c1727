package dev.ninegrid.server.zone;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which of its ticks a zone runs a frame in. A debugger's pause lasts only while they are there to end it. */
final class Tempo {
    private final Residents residents;
    private final Set<Seat> told = new HashSet<>();
    private @Nullable Seat holder;
    private String holderName = "";
    private int slowness = 1;
    private int ticksWaited;
    private int stepsOwed;

    Tempo(Residents residents) {
        this.residents = residents;
    }

    /** As in {@link Wire.Tempo}. */
    void set(int next, Resident by) {
        holder = next == 1 ? null : by.seat();
        holderName = next == 1 ? "" : by.identity().name();
        change(next);
    }

    private void change(int next) {
        slowness = next;
        stepsOwed = 0;
        told.clear();
        tellNewcomers();
    }

    void step(Resident by) {
        if (!isPaused()) {
            set(0, by);
        }
        stepsOwed++;
    }

    boolean isPaused() {
        return slowness == 0;
    }

    /** Call once in each tick. */
    boolean isFrameDue() {
        if (holder == null) {
            return true;
        }
        Resident holding = residents.at(holder);
        if (holding == null || holding.isAway()) {
            holder = null;
            holderName = "";
            change(1);
            return true;
        }
        // Without a frame, one who arrives would have nothing to look at.
        boolean due = tellNewcomers() || (isPaused() ? stepsOwed > 0 : ++ticksWaited >= slowness);
        if (due) {
            ticksWaited = 0;
            stepsOwed = Math.max(0, stepsOwed - 1);
        }
        return due;
    }

    private boolean tellNewcomers() {
        // One who leaves by a portal comes back in the same seat.
        told.removeIf(seat -> residents.at(seat) == null);
        List<Seat> newcomers = residents.all().stream()
                .map(Resident::seat)
                .filter(seat -> !told.contains(seat))
                .toList();
        if (newcomers.isEmpty()) {
            return false;
        }

        told.addAll(newcomers);
        var message = Wire.ServerMessage.newBuilder()
                .setTempo(Wire.Tempo.newBuilder().setSlowness(slowness).setBy(holderName))
                .build();
        newcomers.forEach(seat -> seat.tell(message));
        return true;
    }
}
