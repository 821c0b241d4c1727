package dev.ninegrid.server;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.chat.ChatService;
import dev.ninegrid.server.cluster.zone.ZoneHostDependencies;
import dev.ninegrid.server.directory.WorldServices;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.gate.GateFactory;
import dev.ninegrid.server.gate.GateGroup;
import dev.ninegrid.server.link.AdminTarget;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.GateAdmissionLink;
import dev.ninegrid.server.net.NetworkService;
import dev.ninegrid.server.net.ServiceSelector;
import dev.ninegrid.server.social.ChatServiceLink;
import dev.ninegrid.server.watchdog.HealthProblem;
import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a process's gate and realm find the rest of the world: in the same process, or on a cluster's nodes. */
public interface Topology {
    /** The name of the game server at its own chat service. Players never see it. */
    String GAME_SERVER = "game";

    /**
     * What a topology is built from.
     *
     * @param loop the control thread
     * @param sharedChat null unless the chat service runs in a separate process
     */
    record TopologyDependencies(
            EventLoop loop,
            EventLoop chatLoop,
            InstantSource clock,
            WorldServices.WorldParts world,
            ZoneHostDependencies zones,
            GateFactory gates,
            @Nullable Supplier<ChatServiceLink> sharedChat) {
        ChatService newChatService(Duration keep) {
            return new ChatService(chatLoop, clock, new ChatService.ChatServiceSetup(Set.of(GAME_SERVER), keep, null));
        }

        /** The service as the port offers it: its connections move to the chat thread. */
        NetworkService offer(ChatService chat) {
            return chatLoop.equals(loop) ? chat : chat.runningOn(chatLoop);
        }
    }

    GateGroup gate();

    GateAdmissionLink admission();

    AdminTarget adminTarget();

    /** The services that this process offers to players. */
    Map<Wire.Hello.Service, ServiceSelector> services(NetworkService realm);

    /**
     * Completes when players can join, or fails with a message for the operator.
     *
     * @param port where this process listens for players
     * @param fingerprint empty without TLS
     */
    CompletableFuture<Void> open(InetSocketAddress port, String fingerprint);

    /** Starts the game, or replaces the running one. Call on the control thread. */
    void play(LoadedGame game);

    /** Any thread may call it. */
    void announce(Announcement announcement);

    /** The problems elsewhere in the cluster that affect this process. Any thread may call it. */
    List<HealthProblem> problems();

    /** Hands this process's work over to other nodes, if there are any. Any thread may call it. */
    CompletableFuture<Void> drain();

    /** Any thread may call it, and it may block. */
    void close();
}
