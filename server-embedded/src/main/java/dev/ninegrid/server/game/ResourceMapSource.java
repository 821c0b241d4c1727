package dev.ninegrid.server.game;

import dev.ninegrid.map.MapSource;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * The files of one map, in the class-path resources beside a class.
 *
 * @param map the map's own resource; folders are listed in the jar or directory that contains it
 */
record ResourceMapSource(Class<?> anchor, String map) implements MapSource {
    @Override
    public InputStream open(String path) throws IOException {
        InputStream in = anchor.getResourceAsStream(path);
        if (in == null) {
            throw new NoSuchFileException(path);
        }
        return in;
    }

    @Override
    public List<String> list(String folder) throws IOException {
        URL url = anchor.getResource(map);
        if (url == null) {
            return List.of();
        }
        if (url.getProtocol().equals("file")) {
            String[] names = new File(rootOf(pathOf(url)) + folder).list();
            return names == null ? List.of() : List.of(names);
        }
        if (!(url.openConnection() instanceof JarURLConnection connection)) {
            return List.of();
        }
        // A cached jar is shared with the class loader, and must not be closed.
        connection.setUseCaches(false);
        String prefix = rootOf(connection.getEntryName()) + folder;
        try (JarFile jar = connection.getJarFile()) {
            return jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.startsWith(prefix) && name.indexOf('/', prefix.length()) < 0)
                    .map(name -> name.substring(prefix.length()))
                    .toList();
        }
    }

    private String rootOf(String fullPathOfMap) {
        return fullPathOfMap.substring(0, fullPathOfMap.length() - map.length());
    }

    private static String pathOf(URL url) throws IOException {
        try {
            return new File(url.toURI()).getPath();
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }
}
