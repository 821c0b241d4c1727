package dev.ninegrid.map;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.assets.BundledGame;
import dev.ninegrid.map.write.ClientMap;
import dev.ninegrid.world.Footprint;
import dev.ninegrid.world.Position;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** It is in this module because it needs the bundled maps. */
class PortalHitTesterTest {
    @ParameterizedTest
    @ValueSource(strings = {"town", "forest", "cave", "dungeon"})
    void clickOnAnArchMeansItsPortalAndOneBesideItDoesNot(String name) throws MapException {
        GameMap source = Maps.open("maps/" + name + ".tmx", BundledGame.class::getResourceAsStream);
        GameMap map = Maps.open(ClientMap.of(source));
        var picker = new PortalHitTester(map);

        assertFalse(map.portals().isEmpty());
        for (Portal portal : map.portals()) {
            Position foot = new Footprint(portal.area()).middle();
            var arch = new Position(foot.x(), foot.y() - 3 * Position.PER_TILE / 2);
            var beside = new Position(foot.x() + 4 * Position.PER_TILE, arch.y());
            var before = new Position(foot.x(), foot.y() + 2 * Position.PER_TILE);

            assertEquals(Optional.of(portal.area()), picker.portalAt(arch, false));
            assertTrue(picker.portalAt(beside, false).isEmpty());
            assertTrue(picker.portalAt(before, false).isEmpty());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                // A lintel of one tile, with nothing under it.
                """
        <layer name="Over" width="3" height="6"><data encoding="csv">0,0,0, 0,0,0, 0,1,0, 0,0,0, 0,0,0, 0,0,0</data></layer>""",
                // A picture that reaches a tile past the portal.
                """
        <objectgroup name="Fringe"><object gid="1" x="8" y="96" width="32" height="64"/></objectgroup>"""
            })
    void archMayBeMadeOfTilesOrStandInFrontOfItsPortal(String arch, @TempDir Path folder) throws Exception {
        ImageIO.write(
                new BufferedImage(16, 16, BufferedImage.TYPE_INT_RGB),
                "png",
                folder.resolve("stone.png").toFile());
        GameMap map =
                Maps.open(ClientMap.of(Maps.open(Files.writeString(folder.resolve("gate.tmx"), """
                <map orientation="orthogonal" width="3" height="6" tilewidth="16" tileheight="16">
                  <tileset firstgid="1" name="stone" tilewidth="16" tileheight="16" tilecount="1" columns="1">
                    <image source="stone.png" width="16" height="16"/>
                  </tileset>
                  %s
                  <objectgroup name="Portals">
                    <object x="16" y="64" width="16" height="16">
                      <properties><property name="dest_map" value="yard"/></properties>
                    </object>
                  </objectgroup>
                </map>""".formatted(arch)))));
        var picker = new PortalHitTester(map);

        assertTrue(picker.portalAt(Position.ofTiles(1.5, 3.5), false).isPresent());
        assertTrue(picker.portalAt(Position.ofTiles(1.5, 1.5), false).isEmpty(), "behind the arch");
        assertTrue(picker.portalAt(Position.ofTiles(1.5, 5.5), false).isEmpty(), "before the arch");
    }
}
