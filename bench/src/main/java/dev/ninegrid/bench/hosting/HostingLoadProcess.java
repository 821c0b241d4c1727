package dev.ninegrid.bench.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.bench.harness.NinegridLoadClient;
import dev.ninegrid.bench.harness.ServerTarget;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.ServerAddress;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The hosting benchmark's load, in its own process. It executes each line of input, answers with a line, and exits at
 * the end of input.
 */
public final class HostingLoadProcess {
    private static final int BOTS = 500;
    private static final int STUCK = 100;
    private static final int DOWNLOADERS = 8;

    private static final int JOINING_AT_ONCE = 20;

    private final ServerTarget target;
    private final List<NinegridLoadClient> bots = new ArrayList<>();
    private int guests;

    private HostingLoadProcess(ServerTarget target) {
        this.target = target;
    }

    public static void main(String[] arguments) throws Exception {
        var swarm = new HostingLoadProcess(
                ServerTarget.of(Integer.parseInt(arguments[0]), Boolean.parseBoolean(arguments[1])));
        var orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        try {
            for (String order = orders.readLine(); order != null; order = orders.readLine()) {
                switch (order) {
                    case "join" -> swarm.join();
                    case "storm" -> swarm.storm();
                    case "stick" -> swarm.stick();
                    case "download" -> swarm.download();
                    default -> throw new IllegalArgumentException(order);
                }
                System.out.println("done");
            }
        } catch (IOException | ExecutionException failure) {
            System.out.println(failure);
        }
        System.exit(0);
    }

    private void join() throws InterruptedException, ExecutionException {
        while (bots.size() < BOTS) {
            int first = bots.size();
            IntStream.range(first, first + JOINING_AT_ONCE)
                    .forEach(index -> bots.add(new NinegridLoadClient(
                            target,
                            "Bot " + index,
                            "benchmark",
                            new AreaWalkBehavior(AreaWalkBehavior.TOWN_SQUARE, index))));
            awaitAll(bots.subList(first, bots.size()).stream().map(NinegridLoadClient::join));
        }
    }

    /** The clients reconnect with no pause, which is harder on the server than the real client's back-off. */
    private void storm() throws IOException, InterruptedException, ExecutionException {
        if (!bots.stream().allMatch(NinegridLoadClient::isConnected)) {
            throw new IOException("A bot was dropped unasked.");
        }
        bots.forEach(NinegridLoadClient::cut);
        awaitAll(bots.stream().map(NinegridLoadClient::join));
    }

    /** Connects clients that write but never read, and returns when the server has dropped them all. */
    private void stick() throws InterruptedException, ExecutionException {
        awaitAll(IntStream.range(0, STUCK)
                .mapToObj(index -> new NinegridLoadClient(
                                target,
                                "Stuck " + ++guests,
                                "",
                                new AreaWalkBehavior(AreaWalkBehavior.TOWN_SQUARE, index))
                        .join()
                        .thenCompose(channel -> {
                            var dropped = new CompletableFuture<Void>();
                            // A decoder asks for more by itself, so turning reading off is not enough.
                            channel.config().setAutoRead(false);
                            channel.pipeline().addFirst(new ChannelOutboundHandlerAdapter() {
                                @Override
                                public void read(ChannelHandlerContext context) {}
                            });
                            var unused = channel.closeFuture().addListener(closed -> dropped.complete(null));
                            return dropped;
                        })));
    }

    private static void awaitAll(Stream<? extends CompletableFuture<?>> futures)
            throws InterruptedException, ExecutionException {
        CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new))
                .orTimeout(2, TimeUnit.MINUTES)
                .get();
    }

    private void download() throws InterruptedException, ExecutionException {
        try (var connector = new Connector(1)) {
            awaitAll(IntStream.range(0, DOWNLOADERS).mapToObj(index -> {
                var whole = new CompletableFuture<Void>();
                var unused = connector
                        .connect(new ServerAddress("127.0.0.1", target.port()), "Fetcher " + ++guests, event -> {})
                        .fetchMap(share -> {
                            if (share == 1) {
                                whole.complete(null);
                            }
                        })
                        .whenComplete((map, failure) ->
                                whole.completeExceptionally(new IOException("The download failed.", failure)));
                return whole;
            }));
        }
    }
}
