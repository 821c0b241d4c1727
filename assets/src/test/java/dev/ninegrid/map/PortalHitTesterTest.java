package dev.ninegrid.map;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.assets.BundledGame;
import dev.ninegrid.map.write.ClientMap;
import dev.ninegrid.world.Footprint;
import dev.ninegrid.world.Position;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** It is in this module because it needs the bundled maps. */
class PortalHitTesterTest {
    @ParameterizedTest
    @ValueSource(strings = {"forest", "cave"})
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
}
