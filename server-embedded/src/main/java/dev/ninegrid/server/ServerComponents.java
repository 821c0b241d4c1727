package dev.ninegrid.server;

import dev.ninegrid.server.cluster.ClusterTransport;
import dev.ninegrid.server.cluster.zone.ZoneHostDependencies;
import dev.ninegrid.server.directory.WorldServices;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.gate.GateGroup;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.net.ConnectionAcceptor;
import dev.ninegrid.server.net.DatagramSender;
import dev.ninegrid.server.net.SecretTokens;
import dev.ninegrid.server.net.ServerTls;
import dev.ninegrid.server.realm.AdminOrderPoller;
import dev.ninegrid.server.realm.LocalRealmLink;
import dev.ninegrid.server.realm.LoginPolicy;
import dev.ninegrid.server.realm.Realm;
import dev.ninegrid.server.saving.SqlWorldStore;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.social.RemoteChatConfig;
import dev.ninegrid.server.social.RemoteChatServiceLink;
import dev.ninegrid.server.social.SocialStore;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.account.Role;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.zone.ZoneRunner;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.ZoneWorkers;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import dev.ninegrid.text.UserMessage;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.EventExecutor;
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

/** Builds and connects all parts of a server except its threads and sockets, so tests can supply their own. */
public final class ServerComponents {
    private static final Logger LOG = LoggerFactory.getLogger(ServerComponents.class);

    public final String ownerKey = SecretTokens.digest(new SecretTokens().next());
    public final StoreHealth health = new StoreHealth(this::reportStore);
    public final SqlWorldStore sqlStore;
    public final Topology topology;
    public final GateGroup gate;
    final Realm realm;
    public final AdminOrderPoller adminOrderPoller;
    public final ConnectionAcceptor acceptor;

    private final Database database;
    private final boolean developerNotices;
    private final Executor realmQueries;
    private volatile PublishedGame published = PublishedGame.NONE;
    private List<UserMessage> warnings = List.of();
    private volatile List<UserMessage> savedDataWarnings = List.of();

    /** Both {@code saving} and {@code chatRecords} run tasks one at a time, in order. */
    public record ServerThreads(
            GateGroup.GateThreads gates,
            EventLoop chat,
            Realm.RealmWorkers realm,
            Executor saving,
            Executor chatRecords,
            BiConsumer<Duration, Runnable> timer,
            InstantSource clock) {}

    /** The seed is for a game that names none, and {@code disk} runs tasks one at a time, in order. */
    public record ZoneRuntime(ZoneRunner.ZoneStarter starter, ZoneWorkers workers, Executor disk, long seed) {}

    /**
     * How the server reaches the network.
     *
     * @param transport null for a server that runs alone
     */
    public record NetworkAccess(
            Function<EventExecutor, DatagramSender> datagramSenders,
            Function<RemoteChatConfig, RemoteChatServiceLink.Dialer> chatDialers,
            @Nullable ClusterTransport transport) {}

    public ServerComponents(
            ServerSetup setup,
            Database database,
            @Nullable ServerTls tls,
            LoadedGame game,
            ZoneRuntime zones,
            ServerThreads threads,
            NetworkAccess network) {
        EventLoop loop = threads.gates().control();
        this.database = database;
        developerNotices = setup.developerNotices;
        realmQueries = threads.realm().queries();
        sqlStore = new SqlWorldStore(
                database,
                health,
                new SqlWorldStore.StoreExecutors(threads.saving(), realmQueries, threads.timer()),
                network.transport() != null);
        var recordings = new RecordingConfig(
                setup.recordingsFolder(),
                setup.recordFolder != null ? RecordingConfig.When.WITH_PLAYERS : RecordingConfig.When.ON_REQUEST,
                zones.disk(),
                threads.clock(),
                () -> published);
        var realmLink = new LocalRealmLink(database, health, realmQueries, threads.clock());
        var gateSetup = new GateGroup.GateSetup(
                setup.name, setup.publicAddress, setup.maxPlayers, setup.maxConnectionsPerAddress, setup.sandbox);
        RemoteChatConfig sharedChat = setup.sharedChat;
        var dependencies = new Topology.TopologyDependencies(
                loop,
                threads.chat(),
                threads.clock(),
                new WorldServices.WorldParts(
                        loop,
                        sqlStore,
                        new SocialStore(database, health, threads.chatRecords(), loop),
                        zones.seed(),
                        setup.inventories),
                new ZoneHostDependencies(
                        zones.starter(),
                        new ZoneSimulation.Dependencies(
                                zones.workers(),
                                sqlStore,
                                setup.grace,
                                this::reportGameProblem,
                                loop.ticker()::nanoTime,
                                threads.clock(),
                                recordings),
                        sqlStore),
                (router, world) -> new GateGroup(
                        router,
                        realmLink,
                        world,
                        threads.gates(),
                        network.datagramSenders(),
                        this::warnIfOwner,
                        gateSetup),
                sharedChat == null
                        ? null
                        : () -> new RemoteChatServiceLink(
                                loop, sharedChat, network.chatDialers().apply(sharedChat)));
        topology = network.transport() == null
                ? new StandaloneTopology(dependencies, game.gameVersion())
                : new ClusterNode(dependencies, network.transport(), setup.publicAddress, game);
        gate = topology.gate();
        var policy = new LoginPolicy(
                setup.name, game.gameVersion().data(), setup.guests, setup.registration, setup.password, ownerKey);
        realm = new Realm(policy, database, health, topology.admission(), loop, threads.realm(), threads.clock());
        adminOrderPoller = new AdminOrderPoller(database, health, topology.adminTarget(), realmQueries);
        acceptor = new ConnectionAcceptor(topology.services(realm), setup.limits(), tls);
    }

    /** Starts the zones, or replaces the running game with a new version. Call on the control thread. */
    public void play(LoadedGame game) {
        published = game.published();
        warnings = game.warningsForChat();
        topology.play(game);
    }

    private void reportGameProblem(String message, @Nullable Throwable cause) {
        LOG.atLevel(cause == null ? Level.WARN : Level.ERROR).setCause(cause).log("{}", message);
        if (cause != null) {
            tellDevelopers(UserMessage.plain(message + " " + RuleSet.describe(cause)));
        }
    }

    /** An owner runs the server inside the game's window and sees no log, so they get its warnings on entering. */
    private void warnIfOwner(ZoneMessage.Join join) {
        if (developerNotices && join.identity().owner()) {
            warnings.forEach(join.connection()::warn);
            savedDataWarnings.forEach(join.connection()::warn);
        }
    }

    /** Warns the developers who are online, and any owner who enters before the next call. */
    void warnOfSavedData(List<UserMessage> problems) {
        savedDataWarnings = problems;
        problems.forEach(this::tellDevelopers);
    }

    /** Tells owners and accounts with the debug role. Nobody else may see a game's errors. */
    void tellDevelopers(UserMessage problem) {
        if (developerNotices) {
            realmQueries.execute(() -> topology.announce(Announcement.toOwnersAnd(debuggers(), problem)));
        }
    }

    private Set<Long> debuggers() {
        try {
            return health.problem().isPresent() ? Set.of() : database.accounts().idsWith(Role.DEBUG);
        } catch (StoreException failure) {
            health.failed(StoreHealth.Operation.READING, failure);
            return Set.of();
        }
    }

    private void reportStore(boolean works) {
        topology.announce(Announcement.toAll(
                works
                        ? UserMessage.of("The server can save again.")
                        : UserMessage.of("The server cannot save just now. Play goes on, and it keeps trying."),
                !works));
    }
}
