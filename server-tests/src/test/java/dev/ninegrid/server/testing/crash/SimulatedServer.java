package dev.ninegrid.server.testing.crash;

import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.saving.UnsavedChanges;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.reflect.FieldUtils;

/** One process of the {@link CrashSimulation}: a server or a node, the queues of its background threads, and its faults. Times are steps. */
final class SimulatedServer {
    static final long NEVER = Long.MAX_VALUE;

    final String name;
    final Scenario scenario;

    /** Null unless it is in a cluster. */
    final SimulatedCluster.SimulatedNode node;

    long pausedUntil;
    long savesLagUntil;
    long lacksDatabaseUntil;
    long killedAt = NEVER;

    /** If positive, it dies at that SQL statement from now, or just after it if that is a commit. */
    int statementsToLive;

    boolean isCutOff;

    private final Queue<Runnable> saves = new ArrayDeque<>();
    private final Queue<Runnable> reads = new ArrayDeque<>();
    private final Queue<Runnable> slowWork = new ArrayDeque<>();
    private CompletableFuture<Void> drained;
    private long drainedBy;
    private boolean zonesAreStopping;

    SimulatedServer(String name, Scenario scenario, SimulatedCluster.SimulatedNode node) {
        this.name = name;
        this.scenario = scenario;
        this.node = node;
        scenario.saving = saves::add;
        scenario.reading = reads::add;
        scenario.slowWork = slowWork::add;
    }

    /** Gives each background thread a turn of random length. */
    void runBackground(long now, RandomGenerator random) {
        while (!saves.isEmpty() && now >= savesLagUntil && now < killedAt && random.nextInt(4) != 0) {
            saves.remove().run();
        }
        while (!reads.isEmpty() && now < killedAt && random.nextInt(3) != 0) {
            reads.remove().run();
        }
        while (!slowWork.isEmpty() && random.nextInt(10) == 0) {
            slowWork.remove().run();
        }
        if (now % 12 == 0 && scenario.components.health.problem().isPresent()) {
            scenario.components.adminOrderPoller.poll();
        }
    }

    /** Whether no stop, death or expulsion is under way. */
    boolean isSound() {
        return drained == null && killedAt == NEVER && !isCutOff;
    }

    /** Begins a clean stop, in the order of {@link GameServer}'s. */
    void beginStop(long drainDeadline) {
        drained = scenario.components.topology.drain();
        drainedBy = drainDeadline;
    }

    /** Carries a clean stop on, and tells whether all zones have ended. */
    boolean continueStop(long now) {
        if (drained != null && !zonesAreStopping && (drained.isDone() || now >= drainedBy)) {
            zonesAreStopping = true;
            scenario.zones.stopAll();
        }
        return zonesAreStopping && scenario.zones.zones().isEmpty();
    }

    /** Returns what the database has not taken. */
    Optional<UnsavedChanges> finishStop() {
        return scenario.components.sqlStore.close(System.nanoTime());
    }

    /** Whether players are in any of its zones. */
    boolean isInPlay() {
        return scenario.zones.zones().stream()
                .flatMap(zone -> zone.units().stream())
                .anyMatch(unit -> unit.kind().equals(Unit.PLAYER));
    }

    /** Its row in the table of servers. */
    long id() {
        return Failable.call(() -> (Long) FieldUtils.readField(
                FieldUtils.readField(scenario.components.sqlStore, "claims", true), "server", true));
    }

    void cutOff() {
        if (node != null && !isCutOff) {
            isCutOff = true;
            node.cutOff();
        }
    }

    void end() {
        scenario.crash();
        cutOff();
    }
}
