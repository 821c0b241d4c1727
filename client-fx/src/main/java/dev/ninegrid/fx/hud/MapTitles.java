package dev.ninegrid.fx.hud;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.protocol.Protocol;

/** The heading of the minimap and the large map. */
final class MapTitles {
    private MapTitles() {}

    /** The translated title, with the number of the copy if the map is full and has several. */
    static String titleOf(View view, GameTranslator translator) {
        return translator.name(view.map().title()) + suffixOf(view.map().instance());
    }

    /** A private instance's number means nothing to players, since they cannot choose it. */
    static String suffixOf(int instance) {
        return instance > 1 && instance < Protocol.FIRST_PRIVATE_INSTANCE ? " #" + instance : "";
    }
}
