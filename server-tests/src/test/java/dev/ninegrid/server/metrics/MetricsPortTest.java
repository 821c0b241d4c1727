package dev.ninegrid.server.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.server.link.GateLoad;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MetricsPortTest {
    private final AtomicReference<ServerMetrics> metrics = new AtomicReference<>(vitals(null));
    private MetricsPort port;

    private record Page(int status, String text) {}

    @BeforeEach
    void open() throws IOException {
        port = MetricsPort.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), metrics::get);
    }

    @AfterEach
    void close() {
        port.close();
    }

    @Test
    void everyVitalIsAMetric() throws Exception {
        List<String> lines = get("/metrics").text().lines().toList();

        assertEquals(
                Set.of(
                        "ninegrid_players 1.0",
                        "ninegrid_players_away 2.0",
                        "ninegrid_connections 3.0",
                        "ninegrid_frames_total 4.0",
                        "ninegrid_late_frames_total 5.0",
                        "ninegrid_frame_work_seconds_total 6.0",
                        "ninegrid_since_last_frame_seconds 0.04",
                        "ninegrid_logins_total 7.0",
                        "ninegrid_refused_logins_total 8.0",
                        "ninegrid_slow_clients_dropped_total 9.0",
                        "ninegrid_unsaved_players 10.0",
                        "ninegrid_strain 11.0",
                        "ninegrid_held_frames_total 12.0",
                        "ninegrid_late_sends_total 13.0",
                        "ninegrid_cluster_sent_bytes_total 14.0",
                        "ninegrid_gate_players{gate=\"1\"} 1.0",
                        "ninegrid_gate_frames_total{gate=\"1\"} 15.0",
                        "ninegrid_gate_send_seconds_total{gate=\"1\"} 16.0",
                        "ninegrid_database_up 1.0"),
                lines.stream().filter(line -> line.startsWith("ninegrid_")).collect(Collectors.toSet()));
        for (String name : List.of("jvm_memory_used_bytes", "jvm_gc_", "process_cpu_usage")) {
            assertTrue(lines.stream().anyMatch(line -> line.startsWith(name)), name);
        }
    }

    @Test
    void healthFailsWhileTheZoneIsStuckOrTheDatabaseIsInTrouble() throws Exception {
        assertEquals(new Page(200, "{\"ok\":true,\"players\":1,\"problems\":[]}\n"), get("/health"));
        metrics.set(vitals(null, "It is stuck."));
        assertEquals(new Page(503, "{\"ok\":false,\"players\":1,\"problems\":[\"It is stuck.\"]}\n"), get("/health"));
        metrics.set(vitals("It is full."));
        assertEquals(new Page(503, "{\"ok\":false,\"players\":1,\"problems\":[\"It is full.\"]}\n"), get("/health"));
        assertEquals(404, get("/healthy").status());
    }

    @Test
    void stalledClientHoldsUpNobody() throws Exception {
        try (var stalled =
                new Socket(port.address().getAddress(), port.address().getPort())) {
            stalled.getOutputStream().write("GET /health HTTP/1.1\r\n".getBytes(UTF_8));

            assertEquals(200, get("/health").status());

            // It is still being waited for, so the other was not served by way of its time-out.
            stalled.getOutputStream().write("\r\n".getBytes(UTF_8));
            assertEquals("HTTP/1.1 200", new String(stalled.getInputStream().readNBytes(12), UTF_8));
        }
    }

    @Test
    void portInUseIsNamed() {
        String message = assertThrows(IOException.class, () -> MetricsPort.open(port.address(), metrics::get))
                .getMessage();

        assertTrue(message.contains(":" + port.address().getPort()) && message.contains("metrics_port"), message);
    }

    private Page get(String path) throws IOException {
        var http = (HttpURLConnection) URI.create("http://" + NetUtil.toSocketAddressString(port.address()) + path)
                .toURL()
                .openConnection();
        try (InputStream body = http.getResponseCode() == 200 ? http.getInputStream() : http.getErrorStream()) {
            return new Page(http.getResponseCode(), new String(body.readAllBytes(), UTF_8));
        }
    }

    private static ServerMetrics vitals(String databaseProblem, String... otherProblems) {
        return new ServerMetrics(
                1,
                2,
                3,
                4,
                5,
                Duration.ofSeconds(6),
                Duration.ofMillis(40),
                7,
                8,
                9,
                11,
                12,
                13,
                List.of(new GateLoad(1, 15, Duration.ofSeconds(16))),
                14,
                10,
                databaseProblem,
                List.of(otherProblems));
    }
}
