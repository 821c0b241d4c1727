package dev.ninegrid.server.zone.debug;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.zone.player.ZonePlayer;
import dev.ninegrid.server.zone.player.ZonePlayers;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides in which ticks a zone runs a frame, so that the workbench can pause it, slow it down or step it. The zone
 * returns to normal speed when the player who changed it leaves or loses their connection.
 */
final class FrameRateControl {
    private final ZonePlayers players;
    private final Set<ConnectionRef> told = new HashSet<>();
    private @Nullable ConnectionRef controller;
    private String controllerName = "";
    private int slowness = 1;
    private int ticksWaited;
    private int pendingSteps;

    FrameRateControl(ZonePlayers players) {
        this.players = players;
    }

    /** Sets the number of ticks for each frame, or 0 to pause, as in {@link Wire.Tempo}. */
    void set(int next, ZonePlayer by) {
        controller = next == 1 ? null : by.connection();
        controllerName = next == 1 ? "" : by.identity().name();
        change(next);
    }

    private void change(int next) {
        slowness = next;
        pendingSteps = 0;
        told.clear();
        tellJoiningPlayers();
    }

    void step(ZonePlayer by) {
        if (!isPaused()) {
            set(0, by);
        }
        pendingSteps++;
    }

    boolean isPaused() {
        return slowness == 0;
    }

    /** Call once in each tick. */
    boolean isFrameDue() {
        if (controller == null) {
            return true;
        }
        ZonePlayer controlling = players.withConnection(controller);
        if (controlling == null || controlling.isAway()) {
            controller = null;
            controllerName = "";
            change(1);
            return true;
        }
        // A joining player gets one frame even in a paused zone, or they would have nothing to look at.
        boolean due = tellJoiningPlayers() || (isPaused() ? pendingSteps > 0 : ++ticksWaited >= slowness);
        if (due) {
            ticksWaited = 0;
            pendingSteps = Math.max(0, pendingSteps - 1);
        }
        return due;
    }

    private boolean tellJoiningPlayers() {
        // A player who leaves by a portal may come back on the same connection, and must be told again.
        told.removeIf(connection -> players.withConnection(connection) == null);
        List<ConnectionRef> joining = players.all().stream()
                .map(ZonePlayer::connection)
                .filter(connection -> !told.contains(connection))
                .toList();
        if (joining.isEmpty()) {
            return false;
        }

        told.addAll(joining);
        var message = Wire.ServerMessage.newBuilder()
                .setTempo(Wire.Tempo.newBuilder().setSlowness(slowness).setBy(controllerName))
                .build();
        joining.forEach(connection -> connection.tell(message));
        return true;
    }
}
