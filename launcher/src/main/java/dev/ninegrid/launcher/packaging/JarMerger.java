package dev.ninegrid.launcher.packaging;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Joins the jars of a class path into one, as the launcher's build does for {@code ninegrid.jar}. */
final class JarMerger {
    /** Files that several jars have, and that are joined end to end. */
    private static final Pattern APPENDED =
            Pattern.compile("reference\\.conf|META-INF/services/.+|(META-INF/)?(LICENSE|NOTICE)(\\.txt|\\.md)?");

    private static final Pattern SKIPPED = Pattern.compile(
            "(.*/)?module-info\\.class|google/protobuf/.*\\.proto"
                    + "|META-INF/(MANIFEST\\.MF|INDEX\\.LIST|[^/]+\\.(SF|DSA|RSA)|(maven|substrate)/.*)"
                    // Of ICU's data, only what ConfusableNames reads.
                    + "|com/ibm/icu/impl/data/icudata/(?!(confusables\\.cfu|nfk?c\\.nrm|(pnames|ubidi|ucase|uprops)\\.icu)$).+");

    private JarMerger() {}

    /** Of two other files with one name, the first wins, as on a class path. */
    static Path merge(List<Path> jars, Manifest manifest, Path target) throws IOException {
        var written = new HashSet<String>();
        var appended = new TreeMap<String, ByteArrayOutputStream>();
        try (var out = new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(target)), manifest)) {
            for (Path jar : jars) {
                try (var zip = new ZipFile(jar.toFile())) {
                    for (ZipEntry entry : Collections.list(zip.entries())) {
                        String name = entry.getName();
                        try (InputStream in = zip.getInputStream(entry)) {
                            if (APPENDED.matcher(name).matches()) {
                                var joined = appended.computeIfAbsent(name, first -> new ByteArrayOutputStream());
                                in.transferTo(joined);
                                joined.write('\n');
                            } else if (!SKIPPED.matcher(name).matches() && written.add(name)) {
                                out.putNextEntry(new ZipEntry(name));
                                in.transferTo(out);
                            }
                        }
                    }
                }
            }
            for (Map.Entry<String, ByteArrayOutputStream> file : appended.entrySet()) {
                out.putNextEntry(new ZipEntry(file.getKey()));
                file.getValue().writeTo(out);
            }
        }
        return target;
    }
}
