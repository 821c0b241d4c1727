package dev.ninegrid.launcher;

import dev.ninegrid.assets.BundledGame;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;

final class BundledMaps {
    private BundledMaps() {}

    static GameMap open(String name) throws MapException {
        return Maps.open("maps/" + name + ".tmx", BundledGame.class::getResourceAsStream);
    }
}
