package dev.ninegrid.server;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.chat.ChatService;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.gate.Gate;
import dev.ninegrid.server.link.AdminTarget;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.GateAdmission;
import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.link.ZoneRouter;
import dev.ninegrid.server.net.NetworkService;
import dev.ninegrid.server.saving.SqlWorldStore;
import dev.ninegrid.server.social.ChatServiceLink;
import dev.ninegrid.server.social.InventoryLookup;
import dev.ninegrid.server.social.SocialStore;
import dev.ninegrid.server.watchdog.HealthProblem;
import dev.ninegrid.server.zone.ZoneRunner;
import dev.ninegrid.server.zone.ZoneSimulation;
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

/** What stands behind one process's gate and realm: zones and chat of its own, or the rest of a cluster. */
public interface Topology {
    /** As a chat service of its own knows the game server. Players never see it. */
    String GAME_SERVER = "game";

    /**
     * What one works with.
     *
     * @param loop the gate's thread
     * @param sharedChat null unless the chat service runs apart
     * @param inventories null for the items that the zones hold
     */
    record TopologyParts(
            EventLoop loop,
            EventLoop chatLoop,
            InstantSource clock,
            SqlWorldStore sqlStore,
            SocialStore store,
            ZoneRunner.ZoneStarter starter,
            ZoneSimulation.Dependencies zones,
            long seed,
            GateFactory gates,
            @Nullable Supplier<ChatServiceLink> sharedChat,
            @Nullable InventoryLookup inventories) {
        public ChatService newChatService(Duration keep) {
            return new ChatService(chatLoop, clock, new ChatService.ChatServiceSetup(Set.of(GAME_SERVER), keep, null));
        }

        public NetworkService offer(ChatService chat) {
            return chatLoop.equals(loop) ? chat : chat.runningOn(chatLoop);
        }
    }

    interface GateFactory {
        Gate make(ZoneRouter zones, ChatLink chat, WorldLink world);
    }

    Gate gate();

    GateAdmission admission();

    AdminTarget adminTarget();

    /** Those that this process offers to players, given its realm. */
    Map<Wire.Hello.Service, NetworkService> services(NetworkService realm);

    /**
     * Completes when players may come, and else fails with a sentence for the operator.
     *
     * @param port where this process listens for them
     * @param fingerprint empty without TLS
     */
    CompletableFuture<Void> open(InetSocketAddress port, String fingerprint);

    /** Call on the gate's thread. It swaps the game under everyone's feet. */
    void play(LoadedGame game);

    /** Any thread may call it. */
    void announce(Announcement announcement);

    /** What is wrong with the rest of the cluster, as far as this process depends on it. Any thread may ask. */
    List<HealthProblem> problems();

    /** Hands over all that others can carry on with. Any thread may call it. */
    CompletableFuture<Void> drain();

    /** Any thread may call it, and it may block. */
    void close();
}
