package dev.ninegrid.server.metrics;

import dev.ninegrid.server.link.GateLoad;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of a server's metrics. Counters are totals since its start.
 *
 * @param players the players in the world, including those who are away
 * @param lateFrames frames that ended more than one frame time after they were due
 * @param frameWork the total time spent running frames
 * @param sinceLastFrame grows only while a zone is stuck
 * @param loadLevel the level of load shedding, from 0
 * @param heldFrames frames that were delayed to share a write with a later one, counted once per player
 * @param lateSends frames whose sending began more than one frame time after they were due
 * @param gates one for each gate thread
 * @param clusterBytes the bytes sent to other nodes
 * @param unsavedPlayers players whose latest state is waiting for the database
 * @param databaseProblem a message for the operator, or null while the database works
 * @param otherProblems one message for each problem
 */
public record ServerMetrics(
        int players,
        int away,
        int connections,
        long frames,
        long lateFrames,
        Duration frameWork,
        Duration sinceLastFrame,
        long logins,
        long refusedLogins,
        long slowClientsDropped,
        int loadLevel,
        long heldFrames,
        long lateSends,
        List<GateLoad> gates,
        long clusterBytes,
        int unsavedPlayers,
        @Nullable String databaseProblem,
        List<String> otherProblems) {}
