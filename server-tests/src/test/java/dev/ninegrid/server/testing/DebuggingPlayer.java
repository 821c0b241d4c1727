package dev.ninegrid.server.testing;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.status.ClientDebugger;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;

/** A player who keeps a journal and gives debug orders, as one with a workbench does. */
public final class DebuggingPlayer {
    public final ScenarioPlayer player;
    public final ClientDebugger debugger;

    public DebuggingPlayer(ScenarioPlayer player) {
        this.player = player;
        debugger = player.client.debugger();
        debugger.keepJournal();
        player.world.runUntil(() -> !debugger.journal().isEmpty());
    }

    /** With a database of its own, since the owner has an account. */
    public static Scenario yard() {
        Scenario world = Scenario.with(new ServerSetup().sandbox(true), Scenario.newDatabase());
        world.changeMap(ObstacleMap.map());
        return world;
    }

    /** The server's owner, who has every role. */
    public static DebuggingPlayer owning(Scenario world, Position where, ClientOptions options) {
        ScenarioPlayer owner =
                world.beginJoining(Login.owner("Ada", world.components.ownerKey), where, options.withChat(false));
        world.runUntil(() -> owner.client
                .own()
                .filter(own -> own.isPredicted() == options.predicting())
                .isPresent());
        return new DebuggingPlayer(owner);
    }

    public static DebuggingPlayer owning(Scenario world, Position where) {
        return owning(world, where, ClientOptions.PLAIN);
    }

    public static Wire.DebugOrder.Builder order() {
        return Wire.DebugOrder.newBuilder();
    }

    public List<Entry> journal() {
        return debugger.journal();
    }

    public <T> T await(CompletableFuture<T> work) {
        player.world.runUntil(work::isDone);
        return work.join();
    }

    public String give(Wire.DebugOrder.Builder order) {
        return await(debugger.order(order)).english();
    }

    public String refusalOf(CompletableFuture<?> work) {
        return assertThrows(CompletionException.class, () -> await(work))
                .getCause()
                .getMessage();
    }

    public String refusalOf(Wire.DebugOrder.Builder order) {
        return refusalOf(debugger.order(order));
    }

    /** Returns the first report that meets the condition. */
    public Wire.ZoneReport watch(Wire.DebugOrder.Watch.Builder wanted, Predicate<Wire.ZoneReport> condition) {
        give(order().setWatch(wanted));
        player.world.runUntil(() -> debugger.report().filter(condition).isPresent());
        return debugger.report().orElseThrow();
    }

    public void teleport(ScenarioPlayer other, Position to) {
        give(order().setTeleport(Wire.DebugOrder.Teleport.newBuilder()
                .setUnit(other.id())
                .setTo(WorldCodec.encode(to))));
        player.world.runUntil(() -> other.self().position().equals(to));
    }

    public static void assertSays(String answer, Object... parts) {
        for (Object part : parts) {
            assertTrue(answer.contains(part.toString()), () -> "No '" + part + "' in: " + answer);
        }
    }
}
