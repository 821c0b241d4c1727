package dev.ninegrid.server.game;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.WallNames;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** The resources beside a class. */
record ResourceShelf(Class<?> anchor) implements Shelf {
    @Override
    public byte[] read(String path, int limit) throws IOException {
        try (InputStream in = new ResourceSource(anchor, path).open(path)) {
            return in.readNBytes(limit + 1);
        }
    }

    @Override
    public Optional<GameMap> map(String name, WallNames walls) throws MapException {
        Optional<String> file = MAP_EXTENSIONS.stream()
                .map(extension -> "maps/" + name + extension)
                .filter(path -> anchor.getResource(path) != null)
                .findFirst();
        return file.isEmpty()
                ? Optional.empty()
                : Optional.of(Maps.open(file.get(), new ResourceSource(anchor, file.get()), walls));
    }

    @Override
    public Optional<String> onlyMap() {
        return Optional.empty();
    }
}
