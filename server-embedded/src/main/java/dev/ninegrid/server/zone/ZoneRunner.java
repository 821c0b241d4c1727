package dev.ninegrid.server.zone;

import dev.ninegrid.api.Rank;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.event.ZoneEvent;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.world.LinkableItem;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/** Drives a zone in this process: it runs the zone's ticks, and the queued calls in between. */
public interface ZoneRunner extends ZoneHandle {
    /** Starts zones, either each on its own thread or all on a test's thread. */
    interface ZoneStarter {
        /** The factory is given the zone's inbox. */
        ZoneRunner start(Function<Executor, ZoneSimulation> factory, Consumer<ZoneSimulation> firstTask);
    }

    /**
     * Queues a task for the zone's thread. It waits until the zone has loaded. It may change the simulation only through
     * {@link ZoneSimulation#accept}, or a recording would miss the change.
     */
    void execute(Consumer<ZoneSimulation> task);

    private void post(ZoneEvent event) {
        execute(zone -> zone.accept(event));
    }

    default <T> CompletableFuture<T> ask(Function<ZoneSimulation, T> question) {
        var answer = new CompletableFuture<T>();
        execute(zone -> answer.complete(question.apply(zone)));
        return answer;
    }

    @Override
    default void admit(ZoneMessage.Join join, PlayerTransfer transfer) {
        post(new ZoneEvent.PlayerAdmitted(join, transfer));
    }

    @Override
    default CompletableFuture<Optional<List<LinkableItem>>> itemsOf(Identity player) {
        return ask(zone -> zone.itemsOf(player));
    }

    @Override
    default CompletableFuture<Optional<Boolean>> reportHidden(Identity player) {
        return ask(zone -> zone.reportHidden(player));
    }

    @Override
    default CompletableFuture<Optional<Boolean>> deliver(Identity player, String body) {
        return ask(zone -> zone.offerMail(player, body));
    }

    @Override
    default void announceMail(Identity player) {
        post(new ZoneEvent.MailAnnounced(player));
    }

    @Override
    default void setParty(Identity player, String party) {
        post(new ZoneEvent.PartyChanged(player, party));
    }

    @Override
    default void setPartyRoster(Identity player, Wire.Party roster) {
        execute(zone -> zone.players().find(player).ifPresent(found -> found.setPartyRoster(roster)));
    }

    @Override
    default CompletableFuture<List<Rank>> ranksBy(String attribute) {
        return ask(zone -> zone.ranksBy(attribute));
    }

    @Override
    default CompletableFuture<Integer> countPlayers() {
        return ask(zone -> zone.players().all().size());
    }

    @Override
    default void reload(GameVersion gameVersion, String map) {
        post(new ZoneEvent.GameReloaded(gameVersion, map));
    }
}
