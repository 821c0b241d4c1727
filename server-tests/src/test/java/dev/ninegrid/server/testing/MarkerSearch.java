package dev.ninegrid.server.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Finds markers of the form zq_WORD_zq in bytes, and inside any base64 or zlib data among them. */
public final class MarkerSearch {
    private static final Pattern MARKER = Pattern.compile("(?i)zq_([a-z0-9]+)_zq");
    private static final Pattern BASE64 = Pattern.compile("(?:[A-Za-z0-9+/]{4}){4,}+(?:[A-Za-z0-9+/]{2,3})?");
    private static final int DEEPEST = 4;

    private final Set<String> found = new TreeSet<>();

    /** The words of the markers that it has seen. */
    public Set<String> found() {
        return found;
    }

    public MarkerSearch in(byte[] bytes) {
        search(bytes, 0);
        return this;
    }

    private void search(byte[] bytes, int depth) {
        String text = new String(bytes, ISO_8859_1);
        MARKER.matcher(text)
                .results()
                .forEach(marker -> found.add(marker.group(1).toLowerCase(Locale.ROOT)));
        if (depth == DEEPEST) {
            return;
        }
        for (Matcher encoded = BASE64.matcher(text); encoded.find(); ) {
            search(Base64.getDecoder().decode(encoded.group()), depth + 1);
        }
        for (int at = 0; at + 1 < bytes.length; at++) {
            if (isZlibHeader(bytes[at] & 0xFF, bytes[at + 1] & 0xFF)) {
                search(inflate(bytes, at), depth + 1);
            }
        }
    }

    private static boolean isZlibHeader(int method, int flags) {
        return (method & 0x8F) == 8 && (method << 8 | flags) % 31 == 0;
    }

    /** As far as the data is sound. */
    private static byte[] inflate(byte[] bytes, int from) {
        var inflater = new Inflater();
        var out = new ByteArrayOutputStream();
        byte[] buffer = new byte[64];
        inflater.setInput(bytes, from, bytes.length - from);
        try {
            for (int length = inflater.inflate(buffer); length > 0; length = inflater.inflate(buffer)) {
                out.write(buffer, 0, length);
            }
        } catch (DataFormatException noZlibAfterAll) {
            // Two bytes look like a header by chance.
        }
        inflater.end();
        return out.toByteArray();
    }
}
