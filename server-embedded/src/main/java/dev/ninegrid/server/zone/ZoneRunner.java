package dev.ninegrid.server.zone;

import dev.ninegrid.api.Rank;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.world.LinkableItem;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/** Gives a zone of this process its frames, and its tasks in between. */
public interface ZoneRunner extends ZoneHandle {
    /** Runs zones, each on a thread of its own or all by hand. */
    interface ZoneStarter {
        /** The maker is given the zone's inbox. */
        ZoneRunner start(Function<Executor, ZoneSimulation> maker, Consumer<ZoneSimulation> firstTask);
    }

    /** The task waits until the zone has loaded. */
    void execute(Consumer<ZoneSimulation> task);

    @Override
    default void admit(ZoneMessage.Join join, PlayerTransfer transfer) {
        execute(zone -> zone.admit(join, transfer));
    }

    @Override
    default void send(ZoneMessage message) {
        execute(zone -> zone.receive(message));
    }

    @Override
    default CompletableFuture<Optional<List<LinkableItem>>> itemsOf(Identity player) {
        return ask(zone -> zone.enquiries().itemsOf(player));
    }

    @Override
    default CompletableFuture<Optional<Boolean>> deliver(Identity player, String body) {
        return ask(zone -> zone.enquiries().deliver(player, body));
    }

    @Override
    default void announceMail(Identity player) {
        execute(zone -> zone.enquiries().announceMail(player));
    }

    @Override
    default void setParty(Identity player, String party) {
        execute(zone -> zone.enquiries().setParty(player, party));
    }

    @Override
    default CompletableFuture<List<Rank>> ranksBy(String attribute) {
        return ask(zone -> zone.enquiries().ranksBy(attribute));
    }

    @Override
    default void reload(GameVersion gameVersion, String map) {
        execute(zone -> zone.reload(gameVersion, map));
    }

    @Override
    default CompletableFuture<Integer> countPlayers() {
        return ask(zone -> zone.enquiries().countPlayers());
    }

    default <T> CompletableFuture<T> ask(Function<ZoneSimulation, T> question) {
        var answer = new CompletableFuture<T>();
        execute(zone -> answer.complete(question.apply(zone)));
        return answer;
    }
}
