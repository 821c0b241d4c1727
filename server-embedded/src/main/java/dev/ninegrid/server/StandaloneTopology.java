package dev.ninegrid.server;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.chat.ChatService;
import dev.ninegrid.server.directory.WorldServices;
import dev.ninegrid.server.directory.ZoneOpener;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.gate.GateGroup;
import dev.ninegrid.server.link.AdminTarget;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.GateAdmissionLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.net.NetworkService;
import dev.ninegrid.server.net.ServiceSelector;
import dev.ninegrid.server.social.ChatServiceLink;
import dev.ninegrid.server.social.LocalChatServiceLink;
import dev.ninegrid.server.watchdog.HealthProblem;
import dev.ninegrid.text.UserMessage;
import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The topology of a single server: the directory, all zones and the gate are in this process. */
final class StandaloneTopology implements Topology, WorldLink, AdminTarget {
    private final EventLoop loop;
    private final WorldServices world;
    private final GateGroup gate;
    private final ChatServiceLink chat;
    private final Map<Wire.Hello.Service, ServiceSelector> services = new EnumMap<>(Wire.Hello.Service.class);

    StandaloneTopology(TopologyDependencies dependencies, GameVersion gameVersion) {
        loop = dependencies.loop();
        world = new WorldServices(
                dependencies.world(),
                ZoneOpener.inThisProcess(
                        dependencies.zones().starter(), dependencies.zones().zones()),
                gameVersion);
        gate = dependencies.gates().create(world.directory(), this);
        services.put(Wire.Hello.Service.GATE, gate.playService());
        services.put(Wire.Hello.Service.FILES, gate.fileService());
        if (dependencies.sharedChat() != null) {
            chat = dependencies.sharedChat().get();
        } else {
            ChatService own = dependencies.newChatService(Duration.ZERO);
            services.put(Wire.Hello.Service.CHAT, dependencies.offer(own));
            chat = new LocalChatServiceLink(
                    loop, dependencies.chatLoop(), out -> own.connectGameServer(GAME_SERVER, out));
        }
    }

    @Override
    public GateGroup gate() {
        return gate;
    }

    @Override
    public GateAdmissionLink admission() {
        return gate;
    }

    @Override
    public AdminTarget adminTarget() {
        return this;
    }

    @Override
    public Map<Wire.Hello.Service, ServiceSelector> services(NetworkService realm) {
        services.put(Wire.Hello.Service.REALM, realm);
        return services;
    }

    /** It waits for the chat, so that the first players are not told that it is unavailable. */
    @Override
    public CompletableFuture<Void> open(InetSocketAddress port, String fingerprint) {
        tickSoon();
        return chat.open(world.social());
    }

    private void tickSoon() {
        var unused = loop.schedule(
                () -> {
                    // Scheduled first, so that an exception in this tick does not prevent the next.
                    tickSoon();
                    world.directory().tick();
                    // The gate does not learn when a player hides or shows.
                    gate.worldChanged();
                },
                1,
                TimeUnit.SECONDS);
    }

    @Override
    public List<HealthProblem> problems() {
        return List.of();
    }

    @Override
    public void play(LoadedGame game) {
        gate.publish(game.published());
        world.directory().play(game.gameVersion());
    }

    @Override
    public void announce(Announcement announcement) {
        gate.announce(announcement);
    }

    @Override
    public Wire.Welcome.Builder describe() {
        return world.directory().describe();
    }

    @Override
    public CompletableFuture<Optional<Identity>> holderOf(String name) {
        return CompletableFuture.completedFuture(world.directory().holderOf(name));
    }

    @Override
    public CompletableFuture<Boolean> muteChanged(String name) {
        return world.social().muteChanged(name);
    }

    @Override
    public CompletableFuture<List<String>> kick(KickFilter filter, Code code, UserMessage reason) {
        return gate.kick(filter, code, reason);
    }

    @Override
    public Optional<String> nodeName() {
        return Optional.empty();
    }

    @Override
    public boolean canListPlayers() {
        return true;
    }

    @Override
    public CompletableFuture<List<Wire.Welcome.Member>> members() {
        return CompletableFuture.supplyAsync(() -> world.directory().members().toList(), loop);
    }

    @Override
    public CompletableFuture<List<String>> describeCluster() {
        return CompletableFuture.completedFuture(List.of());
    }

    @Override
    public CompletableFuture<Void> drain() {
        return CompletableFuture.completedFuture(null);
    }

    /** A shared chat service keeps this server's members, so players can chat through a restart. */
    @Override
    public void close() {
        chat.close();
    }
}
