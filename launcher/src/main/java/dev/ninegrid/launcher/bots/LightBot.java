package dev.ninegrid.launcher.bots;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.load.LightClient;
import dev.ninegrid.client.load.LightConnector;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A load-test bot that simulates nothing. It takes each frame as played when it arrives. */
final class LightBot extends LoadBot implements LightClient.FrameListener {
    private @Nullable LightClient client;

    LightBot(LoadScenario scenario, RandomGenerator random, LoadStatistics statistics) {
        super(scenario, random, statistics);
    }

    void join(LightConnector connector, ServerAddress address, Login login, ClientOptions options) {
        client = connector.create(address, login, options, this);
        client.begin();
    }

    private LightClient client() {
        return Objects.requireNonNull(client);
    }

    /** The gaps between arrivals are not what a player sees, since a jitter buffer smooths them. */
    @Override
    boolean hasJitterBuffer() {
        return false;
    }

    @Override
    Bounds bounds() {
        return client().bounds();
    }

    @Override
    int walkTo(Position goal) {
        return client().walkTo(goal);
    }

    @Override
    ChatStatus chatStatus() {
        return client().chatStatus();
    }

    @Override
    CompletableFuture<?> chat(ChatCommand command) {
        return client().chat(command);
    }

    @Override
    ClientStats stats() {
        return client().stats();
    }

    @Override
    boolean getsFramesByUdp() {
        return client().getsFramesByUdp();
    }

    @Override
    void cut() {
        client().cut();
    }
}
