package dev.ninegrid.map.write;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Set;

/**
 * Copies only those parts of an image file that decide its pixels. That leaves out comments, EXIF, XMP, thumbnails,
 * an editor's own data, an animation's later frames, and whatever follows the image's end.
 *
 * <p>Nothing is decoded, so a file stays as small as it was and takes almost no time. A damaged file is cut off at
 * the damage.
 */
public final class ImageMetadata {
    private static final String PNG_SIGNATURE = "\u0089PNG\r\n\u001a\n";
    private static final String PNG_END = "\0\0\0\0IEND\u00aeB`\u0082";
    private static final Set<String> PNG_PIXEL_CHUNKS = Set.of("IHDR", "PLTE", "tRNS", "IDAT");

    /** A chunk's length, type and CRC. */
    private static final int PNG_CHUNK_OVERHEAD = 12;

    private static final String JPEG_START = "\u00ff\u00d8";
    private static final String JPEG_END = "\u00ff\u00d9";

    /** Version 1.1, square pixels and no thumbnail. Its presence tells a decoder that the colours are YCbCr. */
    private static final String JFIF_SEGMENT = "\u00ff\u00e0\0\u0010JFIF\0\1\1\0\0\1\0\1\0\0";

    /** The marker and length of a segment that has Adobe's twelve bytes on the colour transform, and no more. */
    private static final String ADOBE_HEADER = "\u00ff\u00ee\0\u000e";

    private static final int ADOBE_BYTES = 12;
    private static final int SOF0 = 0xC0;
    private static final int RST0 = 0xD0;
    private static final int SOI = 0xD8;
    private static final int EOI = 0xD9;
    private static final int SOS = 0xDA;
    private static final int APP0 = 0xE0;
    private static final int APP2 = 0xE2;
    private static final int APP14 = 0xEE;

    private ImageMetadata() {}

    static boolean isPng(byte[] file) {
        return hasAt(file, 0, PNG_SIGNATURE);
    }

    static boolean isJpeg(byte[] file) {
        return hasAt(file, 0, JPEG_START);
    }

    public static byte[] stripPng(byte[] file) {
        var out = new ByteArrayOutputStream(file.length);
        write(out, PNG_SIGNATURE);
        int at = PNG_SIGNATURE.length();
        while (at + PNG_CHUNK_OVERHEAD <= file.length) {
            long size = Integer.toUnsignedLong(ByteBuffer.wrap(file).getInt(at)) + PNG_CHUNK_OVERHEAD;
            String type = new String(file, at + Integer.BYTES, 4, ISO_8859_1);
            if (type.equals("IEND") || at + size > file.length) {
                break;
            }
            if (PNG_PIXEL_CHUNKS.contains(type)) {
                out.write(file, at, (int) size);
            }
            at += (int) size;
        }
        write(out, PNG_END);
        return out.toByteArray();
    }

    static byte[] stripJpeg(byte[] file) {
        var out = new ByteArrayOutputStream(file.length);
        write(out, JPEG_START);
        int at = nextMarker(file, JPEG_START.length());
        while (at + 4 <= file.length && (file[at + 1] & 0xFF) != EOI) {
            int marker = file[at + 1] & 0xFF;
            int body = at + 4;
            int end = at + 2 + Short.toUnsignedInt(ByteBuffer.wrap(file).getShort(at + 2));
            if (end < body || end > file.length) {
                break;
            }
            int next = nextMarker(file, end);
            if (marker == SOS) {
                out.write(file, at, next - at); // The coded pixels follow the segment.
            } else if ((marker >= SOF0 && marker < APP0) || (marker == APP2 && hasAt(file, body, "ICC_PROFILE\0"))) {
                out.write(file, at, end - at);
            } else if (marker == APP0 && hasAt(file, body, "JFIF\0")) {
                write(out, JFIF_SEGMENT);
            } else if (marker == APP14 && hasAt(file, body, "Adobe") && end - body >= ADOBE_BYTES) {
                write(out, ADOBE_HEADER);
                out.write(file, body, ADOBE_BYTES);
            }
            at = next;
        }
        write(out, JPEG_END);
        return out.toByteArray();
    }

    /** Passes over coded pixels, with their escaped bytes and restart markers, and over padding. */
    private static int nextMarker(byte[] file, int from) {
        for (int at = from; at + 1 < file.length; at++) {
            int code = file[at + 1] & 0xFF;
            if (file[at] == (byte) 0xFF && code >= SOF0 && code != 0xFF && (code < RST0 || code > SOI)) {
                return at;
            }
        }
        return file.length;
    }

    private static boolean hasAt(byte[] file, int at, String bytes) {
        return at + bytes.length() <= file.length && new String(file, at, bytes.length(), ISO_8859_1).equals(bytes);
    }

    private static void write(ByteArrayOutputStream out, String bytes) {
        out.writeBytes(bytes.getBytes(ISO_8859_1));
    }
}
