package dev.ninegrid.server.zone;

import dev.ninegrid.api.Rank;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.world.Item;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/** Gives a zone of this process its frames, and its tasks in between. */
public interface ZoneRunner extends ZoneHandle {
    /** Runs zones, each on a thread of its own or all by hand. */
    interface Starter {
        /** The maker is given the zone's inbox. */
        ZoneRunner start(Function<Executor, Zone> maker, Consumer<Zone> firstTask);
    }

    /** The task waits until the zone has loaded. */
    void execute(Consumer<Zone> task);

    @Override
    default void admit(ZoneMessage.Join join, Traveller traveller) {
        execute(zone -> zone.admit(join, traveller));
    }

    @Override
    default void send(ZoneMessage message) {
        execute(zone -> zone.receive(message));
    }

    @Override
    default CompletableFuture<Optional<List<Item>>> itemsOf(Identity player) {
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
    default void change(Edition edition, String map) {
        execute(zone -> zone.change(edition, map));
    }

    @Override
    default CompletableFuture<Integer> countPlayers() {
        return ask(zone -> zone.enquiries().countPlayers());
    }

    default <T> CompletableFuture<T> ask(Function<Zone, T> question) {
        var answer = new CompletableFuture<T>();
        execute(zone -> answer.complete(question.apply(zone)));
        return answer;
    }
}
