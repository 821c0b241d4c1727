package dev.ninegrid.server;

import dev.ninegrid.server.backstage.Alone;
import dev.ninegrid.server.backstage.Backstage;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.gate.Gate;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.link.ZoneLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.net.Front;
import dev.ninegrid.server.net.Secrets;
import dev.ninegrid.server.net.Tls;
import dev.ninegrid.server.node.ClusterNode;
import dev.ninegrid.server.node.Fabric;
import dev.ninegrid.server.realm.LocalRealmLink;
import dev.ninegrid.server.realm.Policy;
import dev.ninegrid.server.realm.Realm;
import dev.ninegrid.server.realm.Steward;
import dev.ninegrid.server.rules.Rulebook;
import dev.ninegrid.server.saving.Saver;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.social.Records;
import dev.ninegrid.server.social.RemoteLink;
import dev.ninegrid.server.social.SharedChat;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.Role;
import dev.ninegrid.server.store.StoreException;
import dev.ninegrid.server.zone.Recordings;
import dev.ninegrid.server.zone.Zone;
import dev.ninegrid.server.zone.ZoneRunner;
import dev.ninegrid.server.zone.ZoneWorkers;
import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** All of a server but its threads and its sockets, wired together. */
final class Services {
    private static final Logger LOG = LoggerFactory.getLogger(Services.class);

    final String ownerKey = Secrets.digest(new Secrets().next());
    final StoreHealth health = new StoreHealth(this::reportStore);
    final Saver saver;
    final Backstage backstage;
    final Gate gate;
    final Realm realm;
    final Steward steward;
    final Front front;

    private final Database database;
    private final Executor clerks;
    private volatile PublishedGame published = PublishedGame.NONE;
    private List<String> warnings = List.of();
    private volatile List<String> savedDataWarnings = List.of();

    /** Both {@code saving} and {@code chatRecords} run tasks one at a time, in order. */
    record Threads(
            EventLoop gate,
            EventLoop chat,
            Realm.Workers realm,
            Executor saving,
            Executor chatRecords,
            BiConsumer<Duration, Runnable> timer,
            InstantSource clock) {}

    /** The seed is for a game that names none, and {@code disk} runs tasks one at a time, in order. */
    record Zones(ZoneRunner.Starter starter, ZoneWorkers workers, Executor disk, long seed) {}

    /** @param fabric null for a server that runs alone */
    record Wires(
            BiConsumer<byte[], InetSocketAddress> udpSocket,
            Function<SharedChat, RemoteLink.Dialer> chatDialers,
            @Nullable Fabric fabric) {}

    Services(
            ServerSetup setup,
            Database database,
            @Nullable Tls tls,
            LoadedGame game,
            Zones zones,
            Threads threads,
            Wires wires) {
        EventLoop loop = threads.gate();
        this.database = database;
        clerks = threads.realm().clerks();
        saver = new Saver(
                database, health, new Saver.Threads(threads.saving(), clerks, threads.timer()), wires.fabric() != null);
        var recordings = new Recordings(
                setup.recordingsFolder(), setup.recordFolder != null, zones.disk(), threads.clock(), () -> published);
        var realmLink = new LocalRealmLink(database, health, clerks, threads.clock());
        var gateSetup = new Gate.Setup(
                setup.name, setup.publicAddress, setup.maxPlayers, setup.maxConnectionsPerAddress, setup.sandbox);
        SharedChat sharedChat = setup.sharedChat;
        var parts = new Backstage.Parts(
                loop,
                threads.chat(),
                threads.clock(),
                saver,
                new Records(database, health, threads.chatRecords(), loop),
                zones.starter(),
                new Zone.Parts(
                        zones.workers(),
                        saver,
                        setup.grace,
                        this::complain,
                        loop.ticker()::nanoTime,
                        threads.clock(),
                        recordings),
                zones.seed(),
                (toZones, chat, world) ->
                        new Gate(warningOwners(toZones), realmLink, chat, world, loop, wires.udpSocket(), gateSetup),
                sharedChat == null
                        ? null
                        : () -> new RemoteLink(
                                loop, sharedChat, wires.chatDialers().apply(sharedChat)),
                setup.belongings);
        backstage = wires.fabric() == null
                ? new Alone(parts, game.edition())
                : new ClusterNode(parts, wires.fabric(), setup.publicAddress, game);
        gate = backstage.gate();
        var policy = new Policy(setup.name, setup.guests, setup.registration, setup.password, ownerKey);
        realm = new Realm(policy, database, health, backstage.door(), loop, threads.realm(), threads.clock());
        steward = new Steward(database, health, backstage.overseer(), clerks);
        front = new Front(backstage.services(realm), setup.limits(), tls);
    }

    /** Call on the gate's thread. It opens the zones, or else swaps the game under everyone's feet. */
    void play(LoadedGame game) {
        published = game.published();
        warnings = game.warningsForChat();
        backstage.play(game);
    }

    private void complain(String message, @Nullable Throwable cause) {
        LOG.atLevel(cause == null ? Level.WARN : Level.ERROR).setCause(cause).log("{}", message);
        if (cause != null) {
            tellDevelopers(message + " " + Rulebook.describe(cause));
        }
    }

    /** Whoever has started the game in their window sees no log, so they are told its warnings as they enter. */
    private ZoneLink warningOwners(ZoneLink zones) {
        return message -> {
            zones.send(message);
            if (message instanceof ZoneMessage.Join join && join.identity().owner()) {
                warnings.forEach(join.seat()::warn);
                savedDataWarnings.forEach(join.seat()::warn);
            }
        };
    }

    /** Tells the developers who are on, and owners who enter before the next call. */
    void warnOfSavedData(List<String> problems) {
        savedDataWarnings = problems;
        problems.forEach(this::tellDevelopers);
    }

    /** Tells owners and accounts with the debug role. Nobody else may see a game's errors. */
    void tellDevelopers(String problem) {
        clerks.execute(() -> backstage.announce(Announcement.toOwnersAnd(debuggers(), problem)));
    }

    private Set<Long> debuggers() {
        try {
            return health.problem().isPresent() ? Set.of() : database.accounts().idsWith(Role.DEBUG);
        } catch (StoreException failure) {
            health.failed(StoreHealth.Use.READING, failure);
            return Set.of();
        }
    }

    private void reportStore(boolean works) {
        backstage.announce(Announcement.toAll(
                works
                        ? "The server can save again."
                        : "The server cannot save just now. Play goes on, and it keeps trying.",
                !works));
    }
}
