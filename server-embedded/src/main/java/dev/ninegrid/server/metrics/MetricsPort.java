package dev.ninegrid.server.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Serves {@code /metrics} and {@code /health} over plain HTTP, to anyone who can reach the address. */
public final class MetricsPort implements AutoCloseable {

    private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(5);
    private static final int MAX_REQUESTS_AT_ONCE = 32;
    private static final String PLAIN = "text/plain; charset=utf-8";

    private final HttpServer server;
    private final Supplier<ServerMetrics> metrics;
    private final PrometheusMeters meters = new PrometheusMeters();
    private final ExecutorService requests = new ThreadPoolExecutor(
            0,
            MAX_REQUESTS_AT_ONCE,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            new DefaultThreadFactory("metrics", true));
    private final ScheduledExecutorService deadlines =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("metrics-deadlines", true));

    private MetricsPort(HttpServer server, Supplier<ServerMetrics> metrics) {
        this.server = server;
        this.metrics = metrics;
    }

    /**
     * Returns once the port is listening.
     *
     * @param metrics called once for each request, on any thread
     * @throws IOException with a message for the operator
     */
    public static MetricsPort open(InetSocketAddress address, Supplier<ServerMetrics> metrics) throws IOException {
        HttpServer server = HttpServer.create();
        var port = new MetricsPort(server, metrics);
        try {
            server.bind(address, 0);
        } catch (IOException failure) {
            port.close();
            throw new IOException(
                    "Cannot serve metrics on %s (%s). Choose another metrics_port or metrics_bind."
                            .formatted(
                                    NetUtil.toSocketAddressString(address.getHostString(), address.getPort()),
                                    failure.getMessage()),
                    failure);
        }
        server.setExecutor(port::runWithTimeout);
        server.createContext("/", port::answer);
        server.start();
        return port;
    }

    public InetSocketAddress address() {
        return server.getAddress();
    }

    // The JDK's HTTP server reads a request on the executor's thread, with no timeout. Interrupting that thread closes
    // the socket.
    @SuppressWarnings("FutureReturnValueIgnored")
    private void runWithTimeout(Runnable request) {
        Future<?> running = requests.submit(request);
        deadlines.schedule(() -> running.cancel(true), REQUEST_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
                exchange.getResponseHeaders().set("Allow", "GET, HEAD");
                send(exchange, HttpURLConnection.HTTP_BAD_METHOD, PLAIN, "This port only reports. Use GET.\n");
                return;
            }
            switch (exchange.getRequestURI().getPath()) {
                case "/metrics" ->
                    send(
                            exchange,
                            HttpURLConnection.HTTP_OK,
                            "text/plain; version=0.0.4; charset=utf-8",
                            meters.scrape(metrics.get()));
                case "/health" -> sendHealth(exchange, metrics.get());
                default ->
                    send(
                            exchange,
                            HttpURLConnection.HTTP_NOT_FOUND,
                            PLAIN,
                            "There is no such page. Ask for /health or /metrics.\n");
            }
        }
    }

    private static void sendHealth(HttpExchange exchange, ServerMetrics now) throws IOException {
        var problems = new JsonArray();
        now.otherProblems().forEach(problems::add);
        if (now.databaseProblem() != null) {
            problems.add(now.databaseProblem());
        }
        var health = new JsonObject();
        health.addProperty("ok", problems.isEmpty());
        health.addProperty("players", now.players());
        health.add("problems", problems);
        send(
                exchange,
                problems.isEmpty() ? HttpURLConnection.HTTP_OK : HttpURLConnection.HTTP_UNAVAILABLE,
                "application/json",
                health + "\n");
    }

    private static void send(HttpExchange exchange, int status, String type, String text) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type);
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(status, -1);
            return;
        }
        byte[] body = text.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    @Override
    public void close() {
        server.stop(0);
        requests.shutdownNow();
        deadlines.shutdownNow();
        meters.close();
    }
}
