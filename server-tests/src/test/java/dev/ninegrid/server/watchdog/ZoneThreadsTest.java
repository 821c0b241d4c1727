package dev.ninegrid.server.watchdog;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rank;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.MailTable;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.store.world.ServerTable;
import dev.ninegrid.server.store.world.ZoneAddress;
import dev.ninegrid.server.store.world.ZoneClaim;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.server.zone.ZoneRunner;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.ZoneThreads;
import dev.ninegrid.server.zone.ZoneWorkers;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import dev.ninegrid.server.zone.player.DirectoryLink;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.text.UserMessage;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real zone threads whose handlers hang. The test makes the watchdog's rounds, so no real time has to pass. */
@Tag("slow")
class ZoneThreadsTest implements DirectoryLink, WorldStore {
    private final Watchdog watchdog = new Watchdog();
    private final ZoneThreads threads = new ZoneThreads(watchdog);
    private final CountDownLatch entered = new CountDownLatch(1);
    private final Semaphore release = new Semaphore(0);
    private final BlockingQueue<PlayerSave> saves = new LinkedBlockingQueue<>();
    private final ZoneMessage.ConnectionRef connection = new ZoneMessage.ConnectionRef(new NoOpGateLink(), 1);
    private volatile Thread zoneThread;
    private ZoneRunner zone;

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        release.release();
        threads.close();
    }

    /** Ada joins with one key. The handler gives her ten more, and goes on to hang. */
    private void hang(FailableConsumer<Player, InterruptedException> forEver) throws InterruptedException {
        GameVersion gameVersion = TwoMapGame.load(TwoMapGame.writeIn(folder), null, rules -> {
                    rules.on(Event.PlayerJoined.class, joined -> joined.player().give("key", 1));
                    rules.command("hang", "Hangs.", (player, none) -> {
                        player.give("key", 10);
                        zoneThread = Thread.currentThread();
                        entered.countDown();
                        Failable.accept(forEver, player);
                    });
                })
                .gameVersion();
        var parts = new ZoneSimulation.Dependencies(
                ZoneWorkers.allOn(Runnable::run),
                this,
                Duration.ZERO,
                (message, cause) -> {},
                System::nanoTime,
                InstantSource.system(),
                RecordingConfig.NONE);
        var site = new ZoneSimulation.ZoneSpec(
                1, 1, "", gameVersion, gameVersion.map("east").orElseThrow(), 1, this);
        zone = threads.start(inbox -> new ZoneSimulation(site, parts, inbox), ZoneSimulation::start);
        var ada = new Identity("Ada", 1, "", InetAddress.getLoopbackAddress(), false);
        zone.admit(
                new ZoneMessage.Join(connection, ada, Wire.Sync.getDefaultInstance(), 0),
                PlayerTransfer.loggingIn(gameVersion, new PlayerClaim(1, null)));
        awaitFrame();
        zone.send(new ZoneMessage.Act(
                connection,
                Wire.Act.newBuilder().setName("hang").setArguments("").build()));
        entered.await();
        watchdog.runChecks();
    }

    private void awaitFrame() {
        long frames = threads.frameStats().frames();
        while (threads.frameStats().frames() == frames) {
            zone.countPlayers().join();
        }
    }

    private void pass(int seconds) {
        IntStream.range(0, seconds).forEach(second -> watchdog.runChecks());
    }

    private String savedKeys() throws InterruptedException {
        return saves.take().player().data().get("game.item.key");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void handlerThatWaitsOrLoopsOverTheApiIsNamedAndThenCancelled(boolean waits) throws Exception {
        hang(player -> {
            while (player.exists()) {
                if (waits) {
                    release.acquire();
                }
            }
        });

        pass(4);
        assertEquals(List.of(), watchdog.problems());
        pass(1);
        assertTrue(zone.isStalled());
        assertLinesMatch(
                List.of(
                        "The zone east has run no frame for 5 s, since the handler of /hang from ZoneThreadsTest.java:\\d+ does not return."),
                watchdog.problems());

        pass(25);
        assertEquals("1", savedKeys());
        // That save was part of a frame, which has ended by the time of this answer.
        zone.countPlayers().join();
        pass(1);
        assertFalse(zone.isStalled());
        assertTrue(watchdog.problems().stream()
                .anyMatch(problem ->
                        problem.matches("The zone east stood still, so the handler of /hang .* has been cancelled.")));
        assertEquals(0, threads.failures());
    }

    @Test
    void zoneWhoseHandlerCannotBeCancelledIsGivenUpAndSavesNothingLater() throws Exception {
        hang(player -> release.acquireUninterruptibly());
        CompletableFuture<Integer> question = zone.countPlayers();
        saves.clear();

        pass(34);
        assertFalse(zone.failure().isDone());
        pass(1);
        assertTrue(zone.failure().isDone());
        assertTrue(question.isCompletedExceptionally());

        pass(100);
        assertTrue(watchdog.problems().toString().contains("only a restart frees its thread"));
        release.release();
        zoneThread.join();
        pass(100);
        assertEquals(List.of(), watchdog.problems());
        assertEquals(List.of(), List.copyOf(saves));
    }

    @Test
    void zoneThatCrawlsIsReported() throws Exception {
        hang(player -> {});

        // One frame or two in each of the watchdog's seconds.
        while (watchdog.problems().isEmpty()) {
            awaitFrame();
            watchdog.runChecks();
        }

        assertLinesMatch(List.of("The zone east runs only \\d+ of its 25 frames a second.*"), watchdog.problems());
    }

    @Test
    void stopCancelsAHandlerAndSavesItsPlayers() throws Exception {
        hang(player -> release.acquire());

        threads.close();

        assertEquals("1", savedKeys());
        assertEquals(0, threads.failures());
    }

    @Test
    void zoneThatDiesSavesItsPlayersAndSaysSo() throws Exception {
        hang(player -> {});

        zone.execute(same -> {
            throw new IllegalStateException("A fault of the engine's");
        });
        zoneThread.join();

        assertTrue(zone.failure().isDone());
        assertEquals("11", savedKeys());
        assertEquals(
                List.of("The zone east has failed. Its players come back as they were last saved."),
                watchdog.problems());
    }

    @Override
    public void commit(ChangeSet changes, CommitListener listener) {
        saves.addAll(changes.players());
    }

    @Override
    public CompletableFuture<ZoneClaim> claim(ZoneAddress address) {
        return CompletableFuture.completedFuture(ZoneClaim.of(1, 1, null));
    }

    @Override
    public CompletableFuture<List<MailTable.WaitingMessage>> readMail(long account, String game, long after, int most) {
        return CompletableFuture.completedFuture(List.of());
    }

    @Override
    public CompletableFuture<ServerTable.ServerRequests> poll(String game) {
        throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<Optional<PlayerClaim>> claim(long account) {
        throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<Map<String, String>> valuesOf(String key) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void playerLeft(Identity player, ZoneMessage.ConnectionRef from, Code code, UserMessage reason) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void transfer(Identity player, PlayerTransfer transfer) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setHidden(Identity player, boolean hidden) {}

    @Override
    public void announceTradeRequest(String from, String to) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void announceMail(String player) {
        throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<Boolean> deliverToGuest(String player, String body) {
        throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<List<Rank>> ranking(String attribute) {
        throw new UnsupportedOperationException();
    }
}
