package dev.ninegrid.server;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Debugger;
import dev.ninegrid.client.Login;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;

/** A player who keeps a journal and gives debug orders, as one with a workbench does. */
final class Sleuth {
    final TestPlayer player;
    final Debugger debugger;

    Sleuth(TestPlayer player) {
        this.player = player;
        debugger = player.client.debugger();
        debugger.keepJournal();
        player.world.runUntil(() -> !debugger.journal().isEmpty());
    }

    /** With a database of its own, since the owner has an account. */
    static Scenario yard() {
        Scenario world = Scenario.with(new ServerSetup().sandbox(true), Scenario.newDatabase());
        world.changeMap(Yard.map());
        return world;
    }

    /** The server's owner, who has every role. */
    static Sleuth owning(Scenario world, Position where, ClientOptions options) {
        TestPlayer owner =
                world.beginJoining(Login.owner("Ada", world.services.ownerKey), where, options.withChat(false));
        world.runUntil(() -> owner.client
                .own()
                .filter(own -> own.isPredicted() == options.predicting())
                .isPresent());
        return new Sleuth(owner);
    }

    static Sleuth owning(Scenario world, Position where) {
        return owning(world, where, ClientOptions.PLAIN);
    }

    static Wire.DebugOrder.Builder order() {
        return Wire.DebugOrder.newBuilder();
    }

    List<Entry> journal() {
        return debugger.journal();
    }

    <T> T await(CompletableFuture<T> work) {
        player.world.runUntil(work::isDone);
        return work.join();
    }

    String give(Wire.DebugOrder.Builder order) {
        return await(debugger.order(order));
    }

    String refusalOf(CompletableFuture<?> work) {
        return assertThrows(CompletionException.class, () -> await(work))
                .getCause()
                .getMessage();
    }

    String refusalOf(Wire.DebugOrder.Builder order) {
        return refusalOf(debugger.order(order));
    }

    /** Returns the first report that meets the condition. */
    Wire.ZoneReport watch(Wire.DebugOrder.Watch.Builder wanted, Predicate<Wire.ZoneReport> condition) {
        give(order().setWatch(wanted));
        player.world.runUntil(() -> debugger.report().filter(condition).isPresent());
        return debugger.report().orElseThrow();
    }

    void teleport(TestPlayer other, Position to) {
        give(order().setTeleport(Wire.DebugOrder.Teleport.newBuilder()
                .setUnit(other.id())
                .setTo(WorldCodec.encode(to))));
        player.world.runUntil(() -> other.self().position().equals(to));
    }

    static void assertSays(String answer, Object... parts) {
        for (Object part : parts) {
            assertTrue(answer.contains(part.toString()), () -> "No '" + part + "' in: " + answer);
        }
    }
}
