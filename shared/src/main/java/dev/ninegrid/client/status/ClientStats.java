package dev.ninegrid.client.status;

import java.time.Duration;

/**
 * A client's running totals.
 *
 * @param bytesIn without TCP, UDP and IP headers
 * @param roundTrip of the last ping; zero before the first
 * @param repairing whether a checksum has failed and the snapshot that repairs it is still to come
 */
public record ClientStats(
        long frames,
        long checksumsVerified,
        long desyncs,
        boolean repairing,
        long bytesIn,
        long bytesOut,
        Duration roundTrip) {}
