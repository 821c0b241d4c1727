package dev.ninegrid.server;

import dev.ninegrid.protocol.wire.Wire;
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
import dev.ninegrid.server.store.Database;
import io.netty.util.concurrent.EventExecutor;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** All of a server but its zone and its sockets, wired together. */
final class Services {
    final String ownerKey = Secrets.digest(new Secrets().next());
    final StoreHealth health = new StoreHealth(this::reportStore);
    final Saver saver;
    final Gate gate;
    final Realm realm;
    final Steward steward;
    final Front front;

    /** @param saving runs tasks one at a time, in order */
    record Threads(EventExecutor port, Realm.Workers realm, Executor saving) {}

    Services(
            ServerSetup setup,
            Database database,
            @Nullable Tls tls,
            ZoneLink zone,
            Threads threads,
            BiConsumer<byte[], InetSocketAddress> udpSocket) {
        Executor clerks = threads.realm().clerks();
        saver = new Saver(database.saves(), health, threads.saving());
        gate = new Gate(
                zone,
                new Moderators(database, health, clerks),
                threads.port(),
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
        realm = new Realm(policy, database, health, gate, threads.port(), threads.realm());
        steward = new Steward(database, health, gate, clerks);
        front = new Front(
                Map.of(
                        Wire.Hello.Service.REALM,
                        realm,
                        Wire.Hello.Service.GATE,
                        gate,
                        Wire.Hello.Service.FILES,
                        gate.fileService()),
                new Front.Limits(setup.maxConnections, setup.maxConnectionsPerAddress),
                tls);
    }

    private void reportStore(boolean works) {
        gate.announce(
                works
                        ? "The server can save again."
                        : "The server cannot save just now. Play goes on, and it keeps trying.",
                !works);
    }
}
