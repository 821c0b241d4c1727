package dev.ninegrid.server.metrics;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a server is doing. Counts are since its start.
 *
 * @param players in the world, those who are away too
 * @param lateFrames those that ended more than a frame's time after they were due
 * @param frameWork the time spent running all frames
 * @param sinceLastFrame which grows only while the zone is stuck
 * @param loadLevel the stage of shedding work, from 0
 * @param heldFrames those that waited to share a write with a later one, counted for each player
 * @param lateSends frames whose sending began more than a frame after they were due
 * @param clusterBytes sent to other nodes
 * @param unsavedPlayers whose latest state is waiting for the database
 * @param databaseProblem a sentence for the operator, or null while the database works
 * @param otherProblems a sentence for each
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
        long clusterBytes,
        int unsavedPlayers,
        @Nullable String databaseProblem,
        List<String> otherProblems) {}
