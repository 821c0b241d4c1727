package dev.ninegrid.server.link;

import java.time.Duration;

/**
 * One gate thread's share of the work. Counters are totals since the server's start.
 *
 * @param players its connections that are in the world
 * @param frames the frames that it has sent, counted for each player
 * @param sending the time that it has spent on sending them
 */
public record GateLoad(int players, long frames, Duration sending) {}
