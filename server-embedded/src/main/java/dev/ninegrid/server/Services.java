package dev.ninegrid.server;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.atlas.Atlas;
import dev.ninegrid.server.chat.ChatService;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.gate.Gate;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.net.Front;
import dev.ninegrid.server.net.Secrets;
import dev.ninegrid.server.net.Tls;
import dev.ninegrid.server.realm.Moderators;
import dev.ninegrid.server.realm.Policy;
import dev.ninegrid.server.realm.Realm;
import dev.ninegrid.server.realm.Steward;
import dev.ninegrid.server.rules.Rulebook;
import dev.ninegrid.server.saving.Saver;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.social.LocalLink;
import dev.ninegrid.server.social.Records;
import dev.ninegrid.server.social.RemoteLink;
import dev.ninegrid.server.social.ServiceLink;
import dev.ninegrid.server.social.SharedChat;
import dev.ninegrid.server.social.Social;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.zone.Edition;
import dev.ninegrid.server.zone.Recordings;
import dev.ninegrid.server.zone.Zone;
import dev.ninegrid.server.zone.ZoneRunner;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.EventExecutor;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** All of a server but its threads and its sockets, wired together. */
final class Services {
    /** As its own chat service knows it. Players never see it. */
    private static final String OWN_NAME = "game";

    private static final Logger LOG = LoggerFactory.getLogger(Services.class);

    final String ownerKey = Secrets.digest(new Secrets().next());
    final StoreHealth health = new StoreHealth(this::reportStore);
    final Saver saver;
    final Atlas atlas;
    final Gate gate;
    final Realm realm;
    final Steward steward;
    final Front front;
    private final Social social;
    private final boolean sandbox;
    private final ServiceLink chat;
    private volatile PublishedGame published = PublishedGame.NONE;

    /** Both {@code saving} and {@code chatRecords} run tasks one at a time, in order. */
    record Threads(
            EventLoop port,
            EventLoop chat,
            Realm.Workers realm,
            Executor saving,
            Executor chatRecords,
            InstantSource clock) {}

    /** The seed is for a game that names none, and {@code disk} runs tasks one at a time, in order. */
    record Zones(ZoneRunner.Starter starter, Executor searchers, Executor chores, Executor disk, long seed) {}

    Services(
            ServerSetup setup,
            Database database,
            @Nullable Tls tls,
            Edition edition,
            Zones zones,
            Threads threads,
            BiConsumer<byte[], InetSocketAddress> udpSocket,
            Function<SharedChat, RemoteLink.Dialer> chatDialers) {
        EventExecutor loop = threads.port();
        Executor clerks = threads.realm().clerks();
        sandbox = setup.sandbox;
        saver = new Saver(database.saves(), health, threads.saving(), clerks);
        atlas = new Atlas(
                new Atlas.Parts(
                        loop,
                        (delay, task) -> {
                            var unused = loop.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
                        },
                        zones.starter(),
                        new Zone.Parts(
                                zones.searchers(),
                                zones.chores(),
                                saver,
                                setup.grace,
                                this::complain,
                                loop.ticker()::nanoTime,
                                new Recordings(
                                        setup.recordingsFolder(),
                                        setup.recordFolder != null,
                                        zones.disk(),
                                        threads.clock(),
                                        () -> published)),
                        zones.seed(),
                        this::partyOf),
                edition);
        social = new Social(
                loop,
                new Records(database, health, threads.chatRecords(), loop),
                Objects.requireNonNullElse(setup.belongings, atlas::itemsOf));
        gate = new Gate(
                atlas,
                new Moderators(database, health, clerks, threads.clock()),
                social,
                loop,
                udpSocket,
                new Gate.Rules(setup.name, setup.maxPlayers, setup.maxConnectionsPerAddress, setup.sandbox));
        var policy = new Policy(
                setup.name,
                setup.maxPlayers,
                setup.guests,
                setup.registration,
                setup.password,
                ownerKey,
                setup.publicAddress);
        realm = new Realm(policy, database, health, gate, loop, threads.realm());
        steward = new Steward(database, health, gate, clerks);
        var offered = new EnumMap<>(Map.of(
                Wire.Hello.Service.REALM,
                realm,
                Wire.Hello.Service.GATE,
                gate,
                Wire.Hello.Service.FILES,
                gate.fileService()));
        if (setup.sharedChat != null) {
            chat = new RemoteLink(loop, setup.sharedChat, chatDialers.apply(setup.sharedChat));
        } else {
            var own = new ChatService(
                    threads.chat(), threads.clock(), new ChatService.Rules(Set.of(OWN_NAME), Duration.ZERO, null));
            offered.put(Wire.Hello.Service.CHAT, threads.chat().equals(loop) ? own : own.at(threads.chat()));
            chat = new LocalLink(loop, threads.chat(), out -> own.admit(OWN_NAME, out));
        }
        front = new Front(offered, setup.limits(), tls);
    }

    /** Call on the port's thread. It opens the zones, or else swaps the game under everyone's feet. */
    void play(LoadedGame game) {
        published = game.published();
        gate.publish(game.published());
        atlas.play(game.edition());
    }

    private Collection<String> partyOf(Identity player) {
        return social.partyOf(player);
    }

    /** A sandbox is where games are made, so there the players are told of a fault too. */
    private void complain(String message, @Nullable Throwable cause) {
        LOG.atLevel(cause == null ? Level.WARN : Level.ERROR).setCause(cause).log("{}", message);
        if (sandbox && cause != null) {
            gate.announce(message + " " + Rulebook.describe(cause), true);
        }
    }

    /** Completes when the chat service has been reached, or found to be out of reach. */
    CompletableFuture<Void> openChat() {
        return chat.open(social);
    }

    /** A shared service keeps the members, so that their players chat on through a restart. */
    void closeChat() {
        chat.close();
    }

    private void reportStore(boolean works) {
        gate.announce(
                works
                        ? "The server can save again."
                        : "The server cannot save just now. Play goes on, and it keeps trying.",
                !works);
    }
}
