package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Takeover;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The connections of all gates that wait to enter the world. They get updates at most once a second. Call it on the
 * control thread.
 */
final class GateLobby {

    private static final Duration UPDATE_PERIOD = Duration.ofSeconds(1);

    private final EventExecutor loop;
    private final Supplier<Wire.Welcome.Builder> description;
    private final Map<String, LobbyMember> waiting = new LinkedHashMap<>();
    private boolean updateDue;

    private static final class LobbyMember {
        final Admission admission;
        final Consumer<Wire.Welcome> welcome;
        Wire.@Nullable Welcome lastSent;

        LobbyMember(Admission admission, Consumer<Wire.Welcome> welcome) {
            this.admission = admission;
            this.welcome = welcome;
        }
    }

    /** @param description gives the part of the welcome that is the same for all */
    GateLobby(EventExecutor loop, Supplier<Wire.Welcome.Builder> description) {
        this.loop = loop;
        this.description = description;
    }

    /** @param welcome sends the connection what the lobby shows */
    void add(Admission admission, Consumer<Wire.Welcome> welcome) {
        var member = new LobbyMember(admission, welcome);
        LobbyMember earlier = waiting.put(admission.identity().key(), member);
        if (earlier != null) {
            // Neither is in the directory yet. Closing the older one keeps one login from filling the lobby.
            earlier.admission
                    .peer()
                    .closeFromAnyThread(
                            Code.TAKEN_OVER,
                            Takeover.bySamePlayer(admission.identity()).reason());
        }
        send(member, description.get().build());
    }

    /** An update that changes nothing is not sent, since it would tell that a hidden player has come or gone. */
    private static void send(LobbyMember member, Wire.Welcome common) {
        if (!common.equals(member.lastSent)) {
            member.lastSent = common;
            member.welcome.accept(common);
        }
    }

    void remove(Admission admission) {
        waiting.computeIfPresent(
                admission.identity().key(), (key, member) -> member.admission.id() == admission.id() ? null : member);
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
        waiting.values().forEach(member -> send(member, common));
    }
}
