package dev.ninegrid.bench.capacity;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToLongFunction;

/** Full clients, which step a replica and verify every checksum. */
final class VerifyingClients {
    private final Connector connector;
    private final ServerAddress address;
    private final ClientOptions options;
    private final List<GameClient> clients = new ArrayList<>();
    private final LongAdder lost = new LongAdder();

    VerifyingClients(Connector connector, ServerAddress address, ClientOptions options) {
        this.connector = connector;
        this.address = address;
        this.options = options;
    }

    void add(RandomWalkBehavior behavior) {
        var joined = new CompletableFuture<Position>();
        GameClient client = connector.connect(address, Login.guest("Check " + clients.size()), options, event -> {
            if (event instanceof ClientEvent.Joined first) {
                joined.complete(first.view().self().position());
            } else if (event instanceof ClientEvent.Closed closed) {
                lost.increment();
                joined.completeExceptionally(new IOException(closed.reason()));
            }
        });
        Position start = joined.join();
        behavior.appeared(new Bounds(start.x(), start.y(), start.x() + 1, start.y() + 1));
        clients.add(client);
        stroll(client, behavior, connector.networkThreads().get(0));
    }

    private static void stroll(GameClient client, RandomWalkBehavior behavior, EventLoop timer) {
        var unused = timer.schedule(
                () -> {
                    client.walkTo(behavior.nextGoal());
                    stroll(client, behavior, timer);
                },
                behavior.millisToNextClick(),
                TimeUnit.MILLISECONDS);
    }

    int size() {
        return clients.size();
    }

    int lost() {
        return lost.intValue();
    }

    long total(ToLongFunction<ClientStats> figure) {
        return clients.stream().map(GameClient::stats).mapToLong(figure).sum();
    }

    /** The mean number of other units that one sees. */
    double othersInView() {
        return clients.stream()
                .flatMap(client -> client.view().stream())
                .mapToInt(view -> view.units().size() - 1)
                .average()
                .orElse(0);
    }
}
