package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.harness.ChildProcess;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The kernel's count of what each client's socket has received from a server, with TLS records, bare acknowledgements,
 * and TCP and IP headers.
 */
record TcpTraffic(long atNanos, Map<Integer, Long> bytesByLocalPort) {
    /** Linux puts the timestamp option in every segment. */
    private static final int TCP_AND_IP_HEADER_BYTES = 32 + 20;

    private static final Pattern SOCKET = Pattern.compile(":([0-9]+) .* bytes_received:([0-9]+) .* segs_in:([0-9]+)");

    static TcpTraffic from(int serverPort) throws IOException {
        long now = System.nanoTime();
        try (var ss =
                new ChildProcess(List.of("ss", "-tinHO", "state", "established", "dport", "=", ":" + serverPort))) {
            return parse(now, ss.output());
        }
    }

    static TcpTraffic parse(long atNanos, String listing) {
        var bytes = new HashMap<Integer, Long>();
        for (Matcher socket = SOCKET.matcher(listing); socket.find(); ) {
            bytes.put(
                    Integer.valueOf(socket.group(1)),
                    Long.parseLong(socket.group(2)) + TCP_AND_IP_HEADER_BYTES * Long.parseLong(socket.group(3)));
        }
        return new TcpTraffic(atNanos, bytes);
    }

    /** The mean over the sockets that were open at both times, or NaN if there were none. */
    double bytesPerSecondSince(TcpTraffic earlier, Set<Integer> exceptPorts) {
        double mean = earlier.bytesByLocalPort.entrySet().stream()
                .filter(before -> !exceptPorts.contains(before.getKey()))
                .mapToLong(before -> bytesByLocalPort.getOrDefault(before.getKey(), -1L) - before.getValue())
                .filter(more -> more >= 0)
                .average()
                .orElse(Double.NaN);
        return mean * 1e9 / (atNanos - earlier.atNanos);
    }
}
