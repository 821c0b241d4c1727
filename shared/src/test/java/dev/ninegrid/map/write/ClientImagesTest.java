package dev.ninegrid.map.write;

import static dev.ninegrid.map.testing.TestMaps.ORTHOGONAL;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.map.testing.TestMaps;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A map's images reach clients with the same pixels, and with nothing else. */
class ClientImagesTest {
    private static final String SECRET = "SECRET";
    private static final int PNG_HEADER_BYTES = 33;

    private static BufferedImage noise(int type) {
        var image = new BufferedImage(40, 30, type);
        var random = new Random(1);
        image.setRGB(0, 0, 40, 30, random.ints(40 * 30).toArray(), 0, 40);
        return image;
    }

    private static String encode(BufferedImage image, String format, boolean progressive) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
        ImageWriteParam settings = writer.getDefaultWriteParam();
        if (progressive) {
            settings.setProgressiveMode(ImageWriteParam.MODE_DEFAULT);
        }
        var bytes = new ByteArrayOutputStream();
        try (var out = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, null), settings);
        }
        return bytes.toString(ISO_8859_1);
    }

    private static GameMap showing(String image) throws MapException {
        var sketch = new TestMaps();
        sketch.files.put("i", image.getBytes(ISO_8859_1));
        GameMap map = sketch.open(tmx(ORTHOGONAL, "<imagelayer><image source='i' trans='000000'/></imagelayer>"));
        assertEquals(List.of(), map.warnings());
        return map;
    }

    private static byte[] sent(String image) throws MapException {
        GameMap map = showing(image);
        ClientMapTest.assertPlaysAlike(map);
        MapBundle bundle = ClientMap.of(map);
        return bundle.read(bundle.names().get(0));
    }

    private static String insert(String file, int at, String part) {
        return file.substring(0, at) + part + file.substring(at);
    }

    private static String pngChunk(String type, String data) {
        byte[] body = (type + data).getBytes(ISO_8859_1);
        var crc = new CRC32();
        crc.update(body);
        ByteBuffer chunk = ByteBuffer.allocate(body.length + 8).putInt(data.length());
        return new String(chunk.put(body).putInt((int) crc.getValue()).array(), ISO_8859_1);
    }

    private static String jpegSegment(int marker, String data) {
        return "\u00ff" + (char) marker + "\0" + (char) (data.length() + 2) + data;
    }

    @ParameterizedTest
    @ValueSource(ints = {BufferedImage.TYPE_INT_ARGB, BufferedImage.TYPE_BYTE_INDEXED, BufferedImage.TYPE_USHORT_GRAY})
    void pngLosesTextExifAndPrivateChunks(int type) throws Exception {
        String clean = encode(noise(type), "png", false);
        String chunks = pngChunk("tEXt", "Comment\0" + SECRET) + pngChunk("eXIf", SECRET) + pngChunk("mkBF", SECRET);
        String marked = insert(insert(clean, clean.length() - 12, chunks), PNG_HEADER_BYTES, chunks) + SECRET;

        assertArrayEquals(clean.getBytes(ISO_8859_1), sent(marked));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void jpegLosesCommentsExifAndThumbnails(boolean progressive) throws Exception {
        String clean = encode(noise(BufferedImage.TYPE_INT_RGB), "jpeg", progressive);
        String segments = jpegSegment(0xE1, "Exif\0\0\u00ff\u00d8" + SECRET + "\u00ff\u00d9")
                + jpegSegment(0xFE, SECRET)
                + jpegSegment(0xE0, "JFXX\0\u0010" + SECRET)
                + jpegSegment(0xED, "Photoshop 3.0\0" + SECRET);
        String marked = insert(insert(clean, clean.length() - 2, jpegSegment(0xFE, SECRET)), 20, segments) + SECRET;

        byte[] sent = sent(marked);

        assertArrayEquals(sent(clean), sent);
        assertEquals(clean.length(), sent.length);
    }

    @Test
    void jpegKeepsTheSegmentThatSaysItsColoursAreRgb() throws Exception {
        String clean = encode(noise(BufferedImage.TYPE_INT_RGB), "jpeg", false);
        String adobe = jpegSegment(0xEE, "Adobe\0d\0\0\0\0\0" + SECRET);

        String sent = new String(sent(clean.substring(0, 2) + adobe + clean.substring(20)), ISO_8859_1);

        assertTrue(sent.contains("Adobe") && !sent.contains(SECRET));
    }

    @ParameterizedTest
    @CsvSource({
        "gif," + BufferedImage.TYPE_INT_ARGB,
        "bmp," + BufferedImage.TYPE_INT_RGB,
        "bmp," + BufferedImage.TYPE_BYTE_GRAY,
        "bmp," + BufferedImage.TYPE_USHORT_565_RGB
    })
    void otherFormatsAreReducedToTheirPixels(String format, int type) throws Exception {
        String clean = encode(noise(type), format, false);
        String marked = format.equals("gif") ? insert(clean, clean.length() - 1, "!\u00fe\6" + SECRET + "\0") : clean;

        assertFalse(new String(sent(marked + SECRET), ISO_8859_1).contains(SECRET));
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "bmp"})
    void damagedPixelsAreDrawnAsThePlaceholderOnBothSides(String format) throws Exception {
        String whole = encode(noise(BufferedImage.TYPE_INT_RGB), format, false);
        String cut = whole.substring(0, 200) + whole.substring(whole.length() - 12);

        assertTrue(sent(cut).length < 100);
        assertEquals(2, Arrays.stream(TestMaps.pixels(showing(cut))).distinct().count());
    }
}
