package dev.ninegrid.server.game;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.geometry.WallNames;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files of a game in the class-path resources beside a class. */
record ResourceGameFiles(Class<?> anchor, Map<String, List<String>> listings) implements GameFiles {
    ResourceGameFiles(Class<?> anchor) {
        this(anchor, new HashMap<>());
    }

    @Override
    public byte[] read(String path, int limit) throws IOException {
        try (InputStream in = new ResourceMapSource(anchor, path).open(path)) {
            return in.readNBytes(limit + 1);
        }
    }

    @Override
    public boolean hasMap(String name) {
        return fileOf(name).isPresent();
    }

    private Optional<String> fileOf(String map) {
        return MAP_EXTENSIONS.stream()
                .map(extension -> "maps/" + map + extension)
                .filter(path -> anchor.getResource(path) != null)
                .findFirst();
    }

    @Override
    public Optional<GameMap> map(String name, WallNames walls) throws MapException {
        Optional<String> file = fileOf(name);
        return file.isEmpty()
                ? Optional.empty()
                : Optional.of(Maps.open(file.get(), new ResourceMapSource(anchor, file.get(), listings), walls));
    }

    @Override
    public Optional<String> onlyMap() {
        return Optional.empty();
    }
}
