package dev.ninegrid.fx.hud;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.protocol.Protocol;
import org.junit.jupiter.api.Test;

class MapTitlesTest {
    @Test
    void onlyFurtherPublicInstancesAreNumbered() {
        assertEquals("", MapTitles.suffixOf(1));
        assertEquals(" #2", MapTitles.suffixOf(2));
        assertEquals("", MapTitles.suffixOf(Protocol.FIRST_PRIVATE_INSTANCE));
    }
}
