package dev.ninegrid.client;

/**
 * What the network simulator adds to the real link.
 *
 * @param latencyMs added to the round trip, half each way
 * @param jitterMs each packet takes up to this much more or less
 * @param lossPercent of the packets each way; on TCP a loss is a delay
 * @param kilobits the most that passes each way in a second; 0 for no cap
 * @param udpBlocked whether every datagram is dropped, as by a firewall
 * @param burstMs the loss comes in bursts of this length, in which every packet is lost; 0 to lose packets one by one
 */
public record NetworkConditions(
        int latencyMs, int jitterMs, double lossPercent, int kilobits, boolean udpBlocked, int burstMs) {
    public static final int MAX_LATENCY_MS = 5_000;
    public static final int MAX_JITTER_MS = 1_000;
    public static final int MAX_KILOBITS = 10_000_000;
    public static final int MAX_BURST_MS = 5_000;

    /** Leaves the real link unchanged. */
    public static final NetworkConditions PERFECT = new NetworkConditions(0, 0, 0, 0, false);

    public NetworkConditions {
        require("latency", latencyMs, MAX_LATENCY_MS, "ms");
        require("jitter", jitterMs, MAX_JITTER_MS, "ms");
        require("loss", lossPercent, 100, "percent");
        require("bandwidth", kilobits, MAX_KILOBITS, "kbit/s");
        require("burst length", burstMs, MAX_BURST_MS, "ms");
    }

    /** A link that loses packets one by one. */
    public NetworkConditions(int latencyMs, int jitterMs, double lossPercent, int kilobits, boolean udpBlocked) {
        this(latencyMs, jitterMs, lossPercent, kilobits, udpBlocked, 0);
    }

    private static void require(String name, double value, int most, String unit) {
        if (!(value >= 0 && value <= most)) {
            throw new IllegalArgumentException(
                    "The %s is out of range. Give from 0 to %d %s.".formatted(name, most, unit));
        }
    }

    public NetworkConditions withUdpBlocked(boolean blocked) {
        return new NetworkConditions(latencyMs, jitterMs, lossPercent, kilobits, blocked, burstMs);
    }

    public NetworkConditions withLatency(int milliseconds) {
        return new NetworkConditions(milliseconds, jitterMs, lossPercent, kilobits, udpBlocked, burstMs);
    }

    public NetworkConditions withJitter(int milliseconds) {
        return new NetworkConditions(latencyMs, milliseconds, lossPercent, kilobits, udpBlocked, burstMs);
    }

    public NetworkConditions withLoss(double percent) {
        return new NetworkConditions(latencyMs, jitterMs, percent, kilobits, udpBlocked, burstMs);
    }

    public NetworkConditions withBursts(int milliseconds) {
        return new NetworkConditions(latencyMs, jitterMs, lossPercent, kilobits, udpBlocked, milliseconds);
    }

    public NetworkConditions withBandwidth(int kilobitsPerSecond) {
        return new NetworkConditions(latencyMs, jitterMs, lossPercent, kilobitsPerSecond, udpBlocked, burstMs);
    }
}
