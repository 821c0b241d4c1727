package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneRouter;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Cell;
import io.netty.util.concurrent.EventExecutor;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A gate's only way to the state that the control thread owns. Call it on the gate's thread. Calls arrive in order, and
 * futures complete on the gate's thread.
 */
final class ControlLink {
    private final EventExecutor gateLoop;
    private final ControlServices services;
    private final Executor onControl;

    /** @param onEnd runs for each admitted connection that has ended */
    record ControlServices(
            EventExecutor loop,
            ZoneRouter zones,
            RealmLink realm,
            ModerationHandler moderation,
            GateLobby lobby,
            PlayerSlots slots,
            Consumer<Admission> onEnd) {}

    ControlLink(EventExecutor gateLoop, ControlServices services) {
        this.gateLoop = gateLoop;
        this.services = services;
        onControl = EventLoopHandOver.between(gateLoop, services.loop());
    }

    /** As {@link ZoneRouter#send}. */
    void send(ZoneMessage message) {
        onControl.execute(() -> services.zones().send(message));
    }

    /** As {@link ZoneRouter#moved}. */
    void moved(ZoneMessage.ConnectionRef connection, String zoneTitle, Cell cell) {
        onControl.execute(() -> services.zones().moved(connection, zoneTitle, cell));
    }

    void zoneChanged() {
        onControl.execute(services.lobby()::changed);
    }

    void waitInLobby(PlayerConnection player) {
        Admission admission = player.admission();
        onControl.execute(() -> {
            if (services.slots().isWaiting(admission)) {
                services.lobby().add(admission, welcome -> gateLoop.execute(() -> player.welcome(welcome.toBuilder())));
            }
        });
    }

    /**
     * Asks for a slot. A connection that gets none is closed.
     *
     * @param onEntered runs on the gate's thread, before anything that the directory or a zone sends to the connection
     */
    void enter(Admission admission, Runnable onEntered) {
        onControl.execute(() -> {
            services.lobby().remove(admission);
            services.slots().enter(admission, () -> gateLoop.execute(onEntered));
        });
    }

    void ended(Admission admission, boolean linkLost) {
        onControl.execute(() -> {
            services.onEnd().accept(admission);
            services.lobby().remove(admission);
            services.slots().ended(admission.id(), linkLost);
        });
    }

    /** As {@link RealmLink#renew}. */
    void renew(Identity player) {
        onControl.execute(() -> services.realm().renew(player));
    }

    /** As {@link RealmLink#requireDebugger}. */
    CompletableFuture<Void> requireDebugger(Identity player) {
        return ask(() -> services.realm().requireDebugger(player));
    }

    /** As {@link ModerationHandler#execute}. */
    CompletableFuture<UserMessage> moderate(Identity moderator, Wire.Moderate request) {
        return ask(() -> services.moderation().execute(moderator, request));
    }

    private <T> CompletableFuture<T> ask(Supplier<CompletableFuture<T>> request) {
        return CompletableFuture.completedFuture(request)
                .thenComposeAsync(Supplier::get, onControl)
                .whenCompleteAsync((result, failure) -> {}, gateLoop);
    }
}
