package dev.ninegrid.client.download;

import static dev.ninegrid.server.testing.Scenario.at;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.NetworkConditions;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.status.MessageKind;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.testing.RawClient;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class MapDownloadTest {
    private static final int LARGE = 3_000_000;

    private static final String EMPTY_MAP =
            "<map orientation='orthogonal' width='9' height='9' tilewidth='8' tileheight='8'/>";

    private final Scenario world = Scenario.openField();
    private final List<Double> progress = new ArrayList<>();

    @Test
    void largeMapComesOverSeveralFramesAndOnlyOnce() throws Exception {
        ScenarioPlayer ada = joinOn(published("large", LARGE, 10));

        assertEquals("large", fetch(ada).get().name());
        long bytes = ada.client.stats().bytesIn();
        assertEquals("large", fetch(ada).get().name());

        assertTrue(progress.size() > 10);
        assertEquals(progress.stream().sorted().toList(), progress);
        assertTrue(bytes > LARGE && ada.client.stats().bytesIn() < bytes + 1_000);
    }

    @Test
    void downloadTurnsToAMapThatIsSavedMeanwhile() throws Exception {
        ScenarioPlayer ada = joinOn(published("old", LARGE, 10));
        CompletableFuture<GameMap> map = ada.client.fetchMap(progress::add);
        world.runUntil(() -> !progress.isEmpty());

        world.changeMap(published("new", 0, 11));
        world.runUntil(map::isDone);

        assertEquals("new", map.get().name());
    }

    @Test
    void fileThatDiffersFromItsHashIsRefused() throws Exception {
        PublishedMap sound = published("map", 0, 10);
        ByteString other = ByteString.copyFrom(new byte[sound.files().get(0).size()]);
        ScenarioPlayer ada = joinOn(new PublishedMap(sound.info(), List.of(other)));

        Throwable failure =
                assertThrows(ExecutionException.class, fetch(ada)::get).getCause();

        assertTrue(failure.getMessage().contains("damaged"), failure.getMessage());
        assertTrue(ada.isConnected());
    }

    @Test
    void manifestNamesWhatEachFileNeedsAndNothingElseIsOffered(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("secret.txt"), "not for players");
        Files.writeString(
                folder.resolve("set.tsx"),
                "<tileset name='s' tilewidth='8' tileheight='8'><image source='sheet.png'/></tileset>");
        ImageIO.write(
                new BufferedImage(8, 8, BufferedImage.TYPE_INT_RGB),
                "png",
                folder.resolve("sheet.png").toFile());
        Path main = Files.writeString(
                folder.resolve("a.tmx"),
                EMPTY_MAP.replace(
                        "/>",
                        "><tileset firstgid='1' source='set.tsx'/><objectgroup><object gid='1'/></objectgroup>"
                                + "<imagelayer><image source='secret.txt'/></imagelayer></map>"));
        PublishedMap map = PublishedMap.of(Maps.open(main), 10);
        world.changeMap(map);

        assertEquals(
                List.of("1.png []", "a.tmx [0]"),
                map.info().getFilesList().stream()
                        .map(file -> file.getName() + " " + file.getNeedsList())
                        .toList());
        var player = new RawClient(world);
        player.joinAs("Bo");
        player.await(Wire.ServerMessage::hasFrame);
        var files = new RawClient(world);
        files.send(RawClient.hello(Wire.Hello.Service.FILES)
                .setTicket(player.await(Wire.ServerMessage::hasWelcome)
                        .getWelcome()
                        .getFilesKey()));
        files.send(Wire.ClientMessage.newBuilder()
                .setFetch(Wire.Fetch.newBuilder()
                        .setSha256(ContentHash.of(ByteString.copyFromUtf8("not for players")))
                        .setLength(1)));
        files.closedWith(Wire.Closed.Code.NO_SUCH_FILE);
    }

    @Test
    void cachedMapIsNotFetchedAgainUnlessItsCopyIsDamaged(@TempDir Path cache) throws Exception {
        world.downloads = cache;
        fetch(joinOn(published("large", LARGE, 10))).get();

        assertEquals(0, bytesFetchedBy("Bo"));
        Path copy = onlyFileIn(cache);
        Files.write(copy, new byte[(int) Files.size(copy)]);
        assertTrue(bytesFetchedBy("Cy") > LARGE);
        Files.write(copy, new byte[1_000]);
        assertTrue(bytesFetchedBy("Di") > LARGE);
        assertEquals(0, bytesFetchedBy("Ed"));
    }

    @Test
    void downloadOfAClientThatWasClosedIsTakenUpByTheNext(@TempDir Path cache) throws Exception {
        world.downloads = cache;
        ScenarioPlayer ada = joinOn(published("large", LARGE, 10));
        var unused = beginAndAwaitHalf(ada);
        ada.client.close();
        ada.awaitEnd();

        assertTrue(bytesFetchedBy("Bo") < LARGE * 0.6);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void interruptedDownloadCarriesOnWhereItWas(boolean gateToo) throws Exception {
        world.changeMap(published("large", LARGE, 10));
        ScenarioPlayer ada = world.join("Ada", at(1, 1), ClientOptions.PLAIN.withReconnect(Reconnect.BRIEFLY));
        CompletableFuture<GameMap> map = beginAndAwaitHalf(ada);
        var unused = (gateToo ? ada.cable : ada.filesCable).serverEnd.close();
        world.runUntil(map::isDone);

        assertEquals("large", map.get().name());
        assertEquals(LARGE, (double) ada.client.stats().bytesIn(), LARGE * 0.02);
    }

    @Test
    void nameInAManifestNeverBecomesAPath(@TempDir Path folder) throws Exception {
        world.downloads = folder.resolve("a/b/cache");
        PublishedMap sound = published("map", 0, 10);
        Wire.MapInfo.Builder info = sound.info().toBuilder().setMainFile("../../../escaped.tmx");
        info.getFilesBuilder(0).setName(info.getMainFile());
        var unused = fetch(joinOn(new PublishedMap(info.build(), sound.files())));

        assertTrue(onlyFileIn(folder).startsWith(world.downloads));
    }

    @Test
    void downloadFillsASlowLinkButNotItsQueue() throws Exception {
        world.changeMap(published("large", LARGE, 10));
        ScenarioPlayer ada = world.join(
                "Ada", at(1, 1), ClientOptions.PLAIN.withNetwork(new NetworkConditions(60, 0, 0, 4_000, false)));
        var framesBehind = new LongSummaryStatistics();
        long start = world.clock.nanoTime();
        CompletableFuture<GameMap> map = ada.client.fetchMap(progress::add);
        world.runUntil(() -> {
            framesBehind.accept(world.zone.frame() - ada.view().frame());
            return map.isDone();
        });

        assertEquals(6.8, (world.clock.nanoTime() - start) / 1e9, 0.6);
        assertTrue(framesBehind.getMax() <= 5, framesBehind.toString());
    }

    private CompletableFuture<GameMap> beginAndAwaitHalf(ScenarioPlayer player) {
        CompletableFuture<GameMap> map = player.client.fetchMap(progress::add);
        world.runUntil(() -> !progress.isEmpty() && progress.get(progress.size() - 1) > 0.5);
        assertFalse(map.isDone());
        return map;
    }

    private long bytesFetchedBy(String newcomer) throws Exception {
        ScenarioPlayer player = world.join(newcomer, at(1, 1));
        assertEquals("large", fetch(player).get().name());
        return player.client.network().bytesIn().getOrDefault(MessageKind.MAP, 0L);
    }

    private static Path onlyFileIn(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            List<Path> files = all.filter(Files::isRegularFile).toList();
            assertEquals(1, files.size());
            return files.get(0);
        }
    }

    private ScenarioPlayer joinOn(PublishedMap map) {
        world.changeMap(map);
        return world.join("Ada", at(1, 1));
    }

    private CompletableFuture<GameMap> fetch(ScenarioPlayer player) {
        CompletableFuture<GameMap> map = player.client.fetchMap(progress::add);
        world.runUntil(map::isDone);
        return map;
    }

    public static PublishedMap published(String name, int padding, int revision) throws MapException {
        PublishedMap small = PublishedMap.of(
                Maps.open(name + ".tmx", file -> new ByteArrayInputStream(EMPTY_MAP.getBytes(UTF_8))), revision);
        ByteString padded = small.files().get(0).concat(ByteString.copyFromUtf8(" ".repeat(padding)));
        Wire.MapInfo.Builder info = small.info().toBuilder();
        info.getFilesBuilder(0).setSize(padded.size()).setSha256(ContentHash.of(padded));
        return new PublishedMap(info.build(), List.of(padded));
    }
}
