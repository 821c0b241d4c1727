package dev.ninegrid.launcher.testing;

import dev.ninegrid.assets.BundledGame;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;

public final class BundledMaps {
    private BundledMaps() {}

    public static GameMap open(String name) throws MapException {
        return Maps.open("maps/" + name + ".tmx", BundledGame.class::getResourceAsStream);
    }
}
