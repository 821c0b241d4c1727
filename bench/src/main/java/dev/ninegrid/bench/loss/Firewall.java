package dev.ninegrid.bench.loss;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The nftables rules of one network namespace. They drop packets on arrival, because a sender would be told of a packet
 * that its own kernel drops.
 */
record Firewall(String namespace) {
    private static final Pattern BYTES = Pattern.compile("bytes (\\d+)");

    /** Replaces the rules, and restarts the count of bytes. */
    void set(int lossPercent, boolean udpBlocked) throws IOException, InterruptedException {
        nft("add table ip loss; delete table ip loss; add table ip loss;"
                + "add chain ip loss input { type filter hook input priority 0; };"
                + "add rule ip loss input iif lo accept;"
                + (udpBlocked ? "add rule ip loss input ip protocol udp drop;" : "")
                + "add rule ip loss input numgen random mod 100 < %d drop;".formatted(lossPercent)
                + "add rule ip loss input counter");
    }

    /** The size of the packets that were let in, with their IP and transport headers. */
    long bytesAccepted() throws IOException, InterruptedException {
        Matcher counter = BYTES.matcher(nft("list table ip loss"));
        if (!counter.find()) {
            throw new IOException("The rules of " + namespace + " have no counter.");
        }
        return Long.parseLong(counter.group(1));
    }

    private String nft(String commands) throws IOException, InterruptedException {
        Process nft = new ProcessBuilder("ip", "netns", "exec", namespace, "nft", commands)
                .redirectErrorStream(true)
                .start();
        String output = new String(nft.getInputStream().readAllBytes(), UTF_8);
        if (nft.waitFor() != 0) {
            throw new IOException("nft failed in " + namespace + ": " + output);
        }
        return output;
    }
}
