package dev.ninegrid.launcher.product;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.start.Branding;
import dev.ninegrid.game.GameException;
import dev.ninegrid.launcher.cli.UserFolders;
import dev.ninegrid.launcher.play.WindowBranding;
import dev.ninegrid.launcher.testing.PackagedGame;
import dev.ninegrid.text.ProductName;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProductTest {
    private static final String FINGERPRINT = "SHA256:" + "A".repeat(43);

    @TempDir
    Path folder;

    @Test
    void descriptorIsReadAsItWasWritten() throws Exception {
        var options = new ProductOptions("2.0", ServerAddress.parse("farm.example:7000"), FINGERPRINT, true, 3);
        Product written = ProductWriter.write(PackagedGame.writeGame(folder.resolve("src")), folder, options);

        assertEquals(written, ProductDescriptor.read(folder));
        assertEquals(Map.of("zh-Hans", "月亮农场"), written.titles());
        assertFalse(written.hasGame());
        assertEquals(FINGERPRINT, written.fingerprintOf(ServerAddress.parse("FARM.example:7000")));
        assertNull(written.fingerprintOf(ServerAddress.parse("farm.example")));
    }

    @Test
    void everyUserFolderIsTheGamesOwn() throws Exception {
        Path ninegrids = UserFolders.localData();
        try (var unused = PackagedGame.whole(folder)) {
            for (Path path : List.of(
                    UserFolders.settings().resolve("settings.json"),
                    UserFolders.localData(),
                    UserFolders.serverData(),
                    UserFolders.recordings(),
                    UserFolders.logFile())) {
                assertTrue(path.getParent().endsWith("moon_farm-game"), path.toString());
            }
        }
        assertTrue(ninegrids.getParent().getFileName().toString().equalsIgnoreCase("ninegrid"));
    }

    @ParameterizedTest
    @CsvSource({"ninegrid, ninegrid-game, ninegrid-game", "con, con-game, con-game", "a_b, a-b, a_b-game"})
    void namesAreSafeForAnyId(String id, String command, String dataFolder) {
        var product = new Product(id, "Ninegrid", Map.of(), PackagedGame.PLAIN, folder);

        assertEquals(command, product.command());
        assertEquals(dataFolder, product.dataFolderName(true));
    }

    @Test
    void smallIconIsEnlargedWithHardEdgesAndCentred() throws Exception {
        Path game = PackagedGame.writeGame(
                folder.resolve("src"), "{\"id\": \"moon_farm_\", \"icon\": \"i.png\", \"start\": \"east\"}");
        var small = new BufferedImage(2, 1, BufferedImage.TYPE_INT_ARGB);
        small.setRGB(0, 0, 2, 1, new int[] {0xffff0000, 0xff0000ff}, 0, 2);
        ImageIO.write(small, "png", game.resolve("i.png").toFile());

        assertEquals(
                "Moon Farm",
                ProductWriter.write(game, folder, PackagedGame.PLAIN).title());
        BufferedImage icon = ImageIO.read(folder.resolve(Product.ICON).toFile());
        assertEquals(
                List.of(0xffff0000, 0xff0000ff, 0),
                List.of(icon.getRGB(255, 256), icon.getRGB(256, 256), icon.getRGB(256, 100)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            "title": "Moon Farm"                    | needs an "id"
            "id": "a", "icon": "none.png"           | none.png, which is not there
            "id": "a", "icon": "game.json"          | is not a whole PNG
            "id": "a", "icon": "../icon.png"        | leads outside
            "id": "a", "title": 7                   | "title" is 7
            "id": "a", "title": "LONG"              | more than 60 characters
            """)
    void mistakesInGameJsonAreNamed(String keys, String message) throws Exception {
        Path game = PackagedGame.writeGame(
                folder.resolve("src"), "{\"start\": \"east\", " + keys.replace("LONG", "a".repeat(61)) + "}");

        var failure = assertThrows(GameException.class, () -> ProductWriter.write(game, folder, PackagedGame.PLAIN));
        assertTrue(failure.getMessage().contains(message), failure.getMessage());
        assertFalse(Files.exists(folder.resolve(ProductDescriptor.FILE)));
    }

    @Test
    void gameFolderGivesTheWindowItsTitleOnlyIfItHasOne() throws Exception {
        Branding titled = WindowBranding.of(Product.NINEGRID, PackagedGame.writeGame(folder.resolve("new")));
        Path released = PackagedGame.writeGame(folder.resolve("old"), "{\"id\": \"old\", \"start\": \"east\"}");

        assertEquals("Moon Farm", titled.originalTitle());
        assertEquals("inside Ninegrid", titled.nameIn("inside Ninegrid"));
        assertEquals(Branding.NINEGRID, WindowBranding.of(Product.NINEGRID, released));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Upgrade Ninegrid. Run 'ninegrid forget x'.  | Upgrade $1 Farm. Run 'farm forget x'.
            请确认它是Ninegrid服务器，运行“ninegrid bots” | 请确认它是$1 Farm服务器，运行“farm bots”
            /a/Ninegrid b/ninegrid c C:\\Ninegrid d      | /a/Ninegrid b/ninegrid c C:\\Ninegrid d
            ninegrid.db NINEGRID_OPTS /ninegrid:use     | ninegrid.db NINEGRID_OPTS /ninegrid:use
            """)
    void messagesTakeTheProductsNamesButPathsDoNot(String text, String renamed) {
        assertEquals(renamed, new ProductName("$1 Farm", "farm").applyTo(text));
    }
}
