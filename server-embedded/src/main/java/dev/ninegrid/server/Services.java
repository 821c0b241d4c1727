package dev.ninegrid.server;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.chat.ChatService;
import dev.ninegrid.server.gate.Gate;
import dev.ninegrid.server.link.ZoneLink;
import dev.ninegrid.server.net.Front;
import dev.ninegrid.server.net.Secrets;
import dev.ninegrid.server.net.Tls;
import dev.ninegrid.server.realm.Moderators;
import dev.ninegrid.server.realm.Policy;
import dev.ninegrid.server.realm.Realm;
import dev.ninegrid.server.realm.Steward;
import dev.ninegrid.server.saving.Saver;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.social.LocalLink;
import dev.ninegrid.server.social.Records;
import dev.ninegrid.server.social.RemoteLink;
import dev.ninegrid.server.social.ServiceLink;
import dev.ninegrid.server.social.SharedChat;
import dev.ninegrid.server.social.Social;
import dev.ninegrid.server.store.Database;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.EventExecutor;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All of a server but its zone and its sockets, wired together. */
final class Services {
    /** As its own chat service knows it. Players never see it. */
    private static final String OWN_NAME = "game";

    final String ownerKey = Secrets.digest(new Secrets().next());
    final StoreHealth health = new StoreHealth(this::reportStore);
    final Saver saver;
    final Gate gate;
    final Realm realm;
    final Steward steward;
    final Front front;
    private final Social social;
    private final ServiceLink chat;

    /** Both {@code saving} and {@code chatRecords} run tasks one at a time, in order. */
    record Threads(
            EventLoop port,
            EventLoop chat,
            Realm.Workers realm,
            Executor saving,
            Executor chatRecords,
            InstantSource clock) {}

    Services(
            ServerSetup setup,
            Database database,
            @Nullable Tls tls,
            ZoneLink zone,
            Threads threads,
            BiConsumer<byte[], InetSocketAddress> udpSocket,
            Function<SharedChat, RemoteLink.Dialer> chatDialers) {
        EventExecutor loop = threads.port();
        Executor clerks = threads.realm().clerks();
        saver = new Saver(database.saves(), health, threads.saving());
        social = new Social(loop, new Records(database, health, threads.chatRecords(), loop), setup.belongings);
        gate = new Gate(
                zone,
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
