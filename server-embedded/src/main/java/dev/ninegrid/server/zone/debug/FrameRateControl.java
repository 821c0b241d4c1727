package dev.ninegrid.server.zone.debug;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.zone.player.PlayerRegistry;
import dev.ninegrid.server.zone.player.ZonePlayer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which of its ticks a zone runs a frame in. A debugger's pause lasts only while they are there to end it. */
public final class FrameRateControl {
    private final PlayerRegistry players;
    private final Set<ConnectionRef> told = new HashSet<>();
    private @Nullable ConnectionRef holder;
    private String holderName = "";
    private int slowness = 1;
    private int ticksWaited;
    private int stepsOwed;

    FrameRateControl(PlayerRegistry players) {
        this.players = players;
    }

    /** As in {@link Wire.Tempo}. */
    void set(int next, ZonePlayer by) {
        holder = next == 1 ? null : by.connection();
        holderName = next == 1 ? "" : by.identity().name();
        change(next);
    }

    private void change(int next) {
        slowness = next;
        stepsOwed = 0;
        told.clear();
        tellNewcomers();
    }

    void step(ZonePlayer by) {
        if (!isPaused()) {
            set(0, by);
        }
        stepsOwed++;
    }

    public boolean isPaused() {
        return slowness == 0;
    }

    /** Call once in each tick. */
    public boolean isFrameDue() {
        if (holder == null) {
            return true;
        }
        ZonePlayer holding = players.at(holder);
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
        told.removeIf(connection -> players.at(connection) == null);
        List<ConnectionRef> newcomers = players.all().stream()
                .map(ZonePlayer::connection)
                .filter(connection -> !told.contains(connection))
                .toList();
        if (newcomers.isEmpty()) {
            return false;
        }

        told.addAll(newcomers);
        var message = Wire.ServerMessage.newBuilder()
                .setTempo(Wire.Tempo.newBuilder().setSlowness(slowness).setBy(holderName))
                .build();
        newcomers.forEach(connection -> connection.tell(message));
        return true;
    }
}
