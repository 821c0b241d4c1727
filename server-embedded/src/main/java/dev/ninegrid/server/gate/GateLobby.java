package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.Takeover;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.HashMap;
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
    private final Supplier<Wire.Welcome.Builder> description;
    private final Map<String, PlayerConnection> waiting = new LinkedHashMap<>();
    private final Map<PlayerConnection, Wire.Welcome> lastSent = new HashMap<>();
    private boolean updateDue;

    /** @param description gives the part of the welcome that is the same for all */
    GateLobby(EventExecutor loop, Supplier<Wire.Welcome.Builder> description) {
        this.loop = loop;
        this.description = description;
    }

    int size() {
        return waiting.size();
    }

    void add(PlayerConnection player) {
        PlayerConnection earlier = waiting.put(player.identity().key(), player);
        if (earlier != null) {
            // Neither is in the directory yet. Closing the older one keeps one login from filling the lobby.
            earlier.peer()
                    .close(
                            Code.TAKEN_OVER,
                            Takeover.bySamePlayer(player.identity()).reason());
        }
        send(player, description.get().build());
    }

    /** An update that changes nothing is not sent, since it would tell that a hidden player has come or gone. */
    private void send(PlayerConnection player, Wire.Welcome common) {
        if (!common.equals(lastSent.put(player, common))) {
            player.welcome(common.toBuilder());
        }
    }

    void remove(PlayerConnection player) {
        waiting.remove(player.identity().key(), player);
        lastSent.remove(player);
    }

    void changed() {
        if (!updateDue && !waiting.isEmpty()) {
            updateDue = true;
            var unused = loop.schedule(this::update, UPDATE_PERIOD.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    private void update() {
        updateDue = false;
        Wire.Welcome common = description.get().build();
        List.copyOf(waiting.values()).forEach(player -> send(player, common));
    }

    List<String> kick(Predicate<Identity> filter, Code code, UserMessage reason) {
        List<PlayerConnection> found = waiting.values().stream()
                .filter(player -> filter.test(player.identity()))
                .toList();
        found.forEach(player -> player.peer().close(code, reason));
        return found.stream().map(player -> player.identity().name()).toList();
    }
}
