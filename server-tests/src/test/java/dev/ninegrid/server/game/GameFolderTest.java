package dev.ninegrid.server.game;

import static dev.ninegrid.server.testing.DebuggingPlayer.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.game.GameException;
import dev.ninegrid.map.files.ServedFileRoot;
import dev.ninegrid.server.GameSource;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.testing.MarkedGame;
import dev.ninegrid.server.testing.SymbolicLinks;
import dev.ninegrid.server.testing.TwoMapGame;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which of a host's files a server takes. The game is in host/game, and files that are not for players in host. */
class GameFolderTest {
    private static final String IMAGE = "<imagelayer><image source='%s'/></imagelayer>";

    private Path host;
    private Path game;

    @BeforeEach
    void write(@TempDir Path folder) throws IOException {
        host = folder.toRealPath().resolve("host");
        game = TwoMapGame.writeIn(host.resolve("game"));
        MarkedGame.writeImage(host.resolve("private.png"), "outside", "");
        MarkedGame.writeImage(game.resolve("art/own.png"), "inside", "");
        TwoMapGame.write(host.resolve("private.tsx"), "<tileset tilewidth='8' tileheight='8'/>");
        TwoMapGame.write(host.resolve("private.tx"), "<template><object/></template>");
        TwoMapGame.write(host.resolve("private.tmx"), TwoMapGame.map("west"));
        TwoMapGame.write(host.resolve("private.json"), TwoMapGame.DATA);
        TwoMapGame.write(
                game.resolve("sets/own.tsx"),
                "<tileset tilewidth='8' tileheight='8'><image source='../../private.png'/></tileset>");
    }

    private Path writeMap(String file, String content) {
        Path map = host.resolve(file);
        TwoMapGame.write(map, TwoMapGame.map("west").replace("</map>", content + "</map>"));
        return map;
    }

    private static LoadedGame load(GameSource source, LoadedGame previous) throws GameException {
        return source.load(previous, file -> {});
    }

    private static PublishedMap eastOf(LoadedGame loaded) {
        return loaded.gameVersion().maps().get("east").published();
    }

    private static int filesSentBy(GameSource source) throws GameException {
        return eastOf(load(source, null)).files().size();
    }

    private void assertRefused(GameSource source, String file, String remedy) {
        assertSays(
                assertThrows(GameException.class, () -> load(source, null)).getMessage(),
                host.resolve(file),
                "is outside",
                remedy);
    }

    private void assertGameRefused(String file) {
        assertRefused(GameSource.folder(game, null), file, "Copy it into that folder");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <imagelayer visible='0'><image source='../../private.png'/></imagelayer> | private.png
            <imagelayer><image source='..\\..\\private.png'/></imagelayer>           | private.png
            <imagelayer><image source='HOST/private.png'/></imagelayer>              | private.png
            <tileset firstgid='1' source='../../private.tsx'/>                       | private.tsx
            <tileset firstgid='1' source='../sets/own.tsx'/>                         | private.png
            <objectgroup><object template='../../private.tx'/></objectgroup>         | private.tx
            """)
    void mapThatNamesAFileOutsideTheGameIsRefused(String content, String file) {
        Path map = writeMap("game/maps/east.tmx", content.replace("HOST", host.toString()));

        assertGameRefused(file);
        assertRefused(GameSource.folder(game, map), file, "the game's folder");
    }

    @ParameterizedTest
    @CsvSource({
        "maps/sheet.png, private.png",
        "art/own.png, private.png",
        "maps/west.tmx, private.tmx",
        "game.json, private.json"
    })
    void linkToAFileOutsideTheGameIsRefused(String name, String target) throws IOException {
        TwoMapGame.write(
                game.resolve("game.json"),
                TwoMapGame.DATA.replace("\"poke\": {}", "\"poke\": {\"icon\": \"art/own.png\"}"));
        writeMap("game/maps/east.tmx", IMAGE.formatted("sheet.png"));
        SymbolicLinks.createOrSkip(game.resolve(name), host.resolve(target));

        assertGameRefused(target);
    }

    @Test
    void linkToAFolderOutsideTheGameIsRefused() throws IOException {
        writeMap("game/maps/east.tmx", IMAGE.formatted("linked/private.png"));
        SymbolicLinks.createOrSkip(game.resolve("maps/linked"), host);

        assertGameRefused("private.png");
    }

    @Test
    void folderWhoseNameBeginsLikeTheGamesIsOutsideIt() throws IOException {
        MarkedGame.writeImage(host.resolve("game-drafts/next.png"), "outside", "");
        writeMap("game/maps/east.tmx", IMAGE.formatted("../../game-drafts/next.png"));

        assertGameRefused("game-drafts/next.png");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../art/own.png", "../../game/art/own.png", "HOST/game/art/own.png", "linked.png"})
    void anyWayToAFileInsideTheGameIsTakenEvenIfTheGameIsALink(String path) throws Exception {
        writeMap("game/maps/east.tmx", IMAGE.formatted(path.replace("HOST", host.toString())));
        SymbolicLinks.createOrSkip(game.resolve("maps/linked.png"), game.resolve("art/own.png"));
        SymbolicLinks.createOrSkip(host.resolve("current"), game);

        assertEquals(2, filesSentBy(GameSource.folder(host.resolve("current"), null)));
    }

    @Test
    void missingImageStaysAWarningWhereverItsPathLeads() throws GameException {
        writeMap("game/maps/east.tmx", IMAGE.formatted("../../../gone.png"));

        assertSays(load(GameSource.folder(game, null), null).warnings().toString(), "gone.png' was not found");
    }

    @Test
    void bareMapReachesTheFolderAboveItsOwnOrItsTiledProject() throws Exception {
        Path map = writeMap("game/maps/east.tmx", IMAGE.formatted("../art/own.png"));
        assertEquals(2, filesSentBy(GameSource.map(map)));

        writeMap("game/maps/east.tmx", IMAGE.formatted("../../private.png"));
        assertRefused(GameSource.map(map), "private.png", ".tiled-project");

        TwoMapGame.write(host.resolve("all.tiled-project"), "{}");
        assertEquals(2, filesSentBy(GameSource.map(map)));
        assertGameRefused("private.png");
    }

    @Test
    void bareMapNeverReachesUpToTheHomeFolder() throws IOException {
        Path map = writeMap("Downloads/east.tmx", "");
        TwoMapGame.write(host.resolve("stray.tiled-project"), "{}");

        ServedFileRoot folder = ServedFileRoot.ofMap(map, host);

        assertTrue(folder.problemWith(map).isEmpty());
        assertTrue(folder.problemWith(host.resolve("private.png")).isPresent());
    }

    @Test
    void mapFromElsewhereIsPlayedWithAGameByItsOwnFolder() throws Exception {
        Path map = writeMap("drafts/east.tmx", IMAGE.formatted("../private.png"));

        assertEquals(2, filesSentBy(GameSource.folder(game, map)));
    }

    @Test
    void editThatClientsCannotSeeReachesTheZoneAndChangesNoDownload() throws GameException {
        writeMap("game/maps/east.tmx", IMAGE.formatted("../art/own.png"));
        GameSource source = GameSource.folder(game, null);
        LoadedGame first = load(source, null);
        assertSame(eastOf(first), eastOf(load(source, first)));

        writeMap(
                "game/maps/east.tmx",
                IMAGE.formatted("../art/own.png") + "<objectgroup><object name='new'/></objectgroup>");
        LoadedGame second = load(source, first);

        assertNotEquals(eastOf(first).revision(), eastOf(second).revision());
        assertEquals(eastOf(first).files(), eastOf(second).files());
    }
}
