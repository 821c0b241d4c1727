package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Identity;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The connections that have been admitted but have not entered the world. They get updates at most once a second. */
final class GateLobby {

    private static final Duration UPDATE_PERIOD = Duration.ofSeconds(1);

    private final EventExecutor loop;
    private final Supplier<Wire.Welcome.Builder> news;
    private final Map<String, PlayerConnection> waiting = new LinkedHashMap<>();
    private boolean updateDue;

    /** @param news gives the part of the welcome that is the same for all */
    GateLobby(EventExecutor loop, Supplier<Wire.Welcome.Builder> news) {
        this.loop = loop;
        this.news = news;
    }

    int size() {
        return waiting.size();
    }

    void add(PlayerConnection player) {
        PlayerConnection earlier = waiting.put(player.identity().key(), player);
        if (earlier != null) {
            earlier.peer().close(Code.TAKEN_OVER, player.identity().takeoverNews());
        }
        player.welcome(news.get());
    }

    void remove(PlayerConnection player) {
        waiting.remove(player.identity().key(), player);
    }

    void changed() {
        if (!updateDue && !waiting.isEmpty()) {
            updateDue = true;
            var unused = loop.schedule(this::update, UPDATE_PERIOD.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    private void update() {
        updateDue = false;
        Wire.Welcome common = news.get().build();
        List.copyOf(waiting.values()).forEach(player -> player.welcome(common.toBuilder()));
    }

    List<String> kick(Predicate<Identity> unwanted, Code code, String reason) {
        List<PlayerConnection> found = waiting.values().stream()
                .filter(player -> unwanted.test(player.identity()))
                .toList();
        found.forEach(player -> player.peer().close(code, reason));
        return found.stream().map(player -> player.identity().name()).toList();
    }
}
