package dev.ninegrid.server.game;

import dev.ninegrid.map.MapSource;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;

/**
 * The files of one map, in the class-path resources beside a class.
 *
 * @param map the map's own resource; folders are listed in the jar or directory that contains it
 * @param listings the files below each root in a jar, which a game's maps share: finding them reads every entry
 */
record ResourceMapSource(Class<?> anchor, String map, Map<String, List<String>> listings) implements MapSource {
    ResourceMapSource(Class<?> anchor, String map) {
        this(anchor, map, new HashMap<>());
    }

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
        String root = rootOf(connection.getEntryName());
        String key = connection.getJarFileURL() + "!/" + root;
        List<String> files = listings.get(key);
        if (files == null) {
            files = filesBelow(root, connection);
            listings.put(key, files);
        }
        return files.stream()
                .filter(name -> name.startsWith(folder) && name.indexOf('/', folder.length()) < 0)
                .map(name -> name.substring(folder.length()))
                .toList();
    }

    private static List<String> filesBelow(String root, JarURLConnection connection) throws IOException {
        // A cached jar is shared with the class loader, and must not be closed.
        connection.setUseCaches(false);
        var files = new ArrayList<String>();
        try (JarFile jar = connection.getJarFile()) {
            jar.entries().asIterator().forEachRemaining(entry -> {
                if (entry.getName().startsWith(root)) {
                    files.add(entry.getName().substring(root.length()));
                }
            });
        }
        return files;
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
