package dev.ninegrid.server.backstage;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.atlas.Opener;
import dev.ninegrid.server.chat.ChatService;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.gate.Gate;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.GateDoor;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.Overseer;
import dev.ninegrid.server.link.Unwanted;
import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.net.Service;
import dev.ninegrid.server.social.LocalLink;
import dev.ninegrid.server.social.ServiceLink;
import dev.ninegrid.server.watchdog.Problem;
import dev.ninegrid.server.zone.Edition;
import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The whole world in this process. */
public final class Alone implements Backstage, WorldLink, Overseer {
    private final EventLoop loop;
    private final Core core;
    private final Gate gate;
    private final ServiceLink chat;
    private final Map<Wire.Hello.Service, Service> services = new EnumMap<>(Wire.Hello.Service.class);

    public Alone(Parts parts, Edition edition) {
        loop = parts.loop();
        core = new Core(parts, Opener.inThisProcess(parts.starter(), parts.zones()), edition);
        gate = parts.gates().make(core.atlas, core.social, this);
        services.put(Wire.Hello.Service.GATE, gate);
        services.put(Wire.Hello.Service.FILES, gate.fileService());
        if (parts.sharedChat() != null) {
            chat = parts.sharedChat().get();
        } else {
            ChatService own = parts.newChatService(Duration.ZERO);
            services.put(Wire.Hello.Service.CHAT, parts.offer(own));
            chat = new LocalLink(loop, parts.chatLoop(), out -> own.admit(GAME_SERVER, out));
        }
    }

    @Override
    public Gate gate() {
        return gate;
    }

    @Override
    public GateDoor door() {
        return gate;
    }

    @Override
    public Overseer overseer() {
        return this;
    }

    @Override
    public Map<Wire.Hello.Service, Service> services(Service realm) {
        services.put(Wire.Hello.Service.REALM, realm);
        return services;
    }

    /** It waits for the chat, so that the first players are not told that it is unavailable. */
    @Override
    public CompletableFuture<Void> open(InetSocketAddress port, String fingerprint) {
        tickSoon();
        return chat.open(core.social);
    }

    private void tickSoon() {
        var unused = loop.schedule(
                () -> {
                    // First, so that a fault in one tick does not end them all.
                    tickSoon();
                    core.atlas.tick();
                },
                1,
                TimeUnit.SECONDS);
    }

    @Override
    public List<Problem> problems() {
        return List.of();
    }

    @Override
    public void play(LoadedGame game) {
        gate.publish(game.published());
        core.atlas.play(game.edition());
    }

    @Override
    public void announce(Announcement news) {
        gate.announce(news);
    }

    @Override
    public Wire.Welcome.Builder describe() {
        return core.describe(gate.members());
    }

    @Override
    public CompletableFuture<Optional<Identity>> holderOf(String name) {
        return gate.holderOf(name);
    }

    @Override
    public CompletableFuture<List<String>> expel(Unwanted unwanted, Code code, String reason) {
        return gate.expel(unwanted, code, reason);
    }

    @Override
    public Optional<String> nodeName() {
        return Optional.empty();
    }

    @Override
    public boolean seesAll() {
        return true;
    }

    @Override
    public CompletableFuture<List<Wire.Welcome.Member>> members() {
        return CompletableFuture.supplyAsync(() -> gate.members().toList(), loop);
    }

    @Override
    public CompletableFuture<List<String>> describeCluster() {
        return CompletableFuture.completedFuture(List.of());
    }

    @Override
    public CompletableFuture<Void> drain() {
        return CompletableFuture.completedFuture(null);
    }

    /** A shared service keeps the members, so that their players chat on through a restart. */
    @Override
    public void close() {
        chat.close();
    }
}
