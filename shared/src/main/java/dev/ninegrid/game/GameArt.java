package dev.ninegrid.game;

import dev.ninegrid.text.UntrustedText;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** A game's images, decoded, and checked against the sprites that are cut from them. */
public final class GameArt {
    public static final int MAX_SIDE = 4_096;
    public static final long MAX_PIXELS = 32L * 1024 * 1024;

    private final Map<String, BufferedImage> images = new HashMap<>();
    private long pixels;

    private GameArt() {}

    /** Decodes image files, which are keyed by the paths that the game's data uses. */
    public static GameArt decode(Map<String, byte[]> files) throws GameException {
        var art = new GameArt();
        for (Map.Entry<String, byte[]> file : new TreeMap<>(files).entrySet()) {
            art.add(file.getKey(), file.getValue());
        }
        return art;
    }

    private void add(String name, byte[] content) throws GameException {
        ImageReader reader = ImageIO.getImageReadersByFormatName("png").next();
        try (var in = new MemoryCacheImageInputStream(new ByteArrayInputStream(content))) {
            reader.setInput(in, true, true);
            pixels += (long) reader.getWidth(0) * reader.getHeight(0);
            if (Math.max(reader.getWidth(0), reader.getHeight(0)) > MAX_SIDE || pixels > MAX_PIXELS) {
                throw new GameException("%s is too large. An image may have %d pixels a side, and all together %d."
                        .formatted(UntrustedText.clean(name), MAX_SIDE, MAX_PIXELS));
            }
            images.put(name, reader.read(0));
        } catch (IOException | RuntimeException unreadable) {
            throw new GameException(
                    UntrustedText.clean(name) + " is not a whole PNG image. Save it again as PNG.", unreadable);
        } finally {
            reader.dispose();
        }
    }

    public Optional<BufferedImage> image(String name) {
        return Optional.ofNullable(images.get(name));
    }

    /** One row of an animation's frames; empty if the image does not hold them. */
    public List<BufferedImage> frames(GameData.SpriteSheet sprite, GameData.SpriteAnimation animation, int direction) {
        BufferedImage sheet = images.get(sprite.image());
        if (sheet == null) {
            return List.of();
        }
        int width = sprite.width() == 0 ? sheet.getWidth() : sprite.width();
        int height = sprite.height() == 0 ? sheet.getHeight() : sprite.height();
        int count = animation.frames() == 0 ? sheet.getWidth() / width : animation.frames();
        int top = (animation.row() + direction) * height;
        return count * width > sheet.getWidth() || top + height > sheet.getHeight()
                ? List.of()
                : IntStream.range(0, count)
                        .mapToObj(column -> sheet.getSubimage(column * width, top, width, height))
                        .toList();
    }

    public void check(GameData data) throws GameException {
        for (Map.Entry<String, GameData.SpriteSheet> sprite : data.sprites().entrySet()) {
            for (Map.Entry<String, GameData.SpriteAnimation> animation :
                    sprite.getValue().animations().entrySet()) {
                if (frames(
                                sprite.getValue(),
                                animation.getValue(),
                                animation.getValue().directions() == 4 ? 3 : 0)
                        .isEmpty()) {
                    BufferedImage sheet = image(sprite.getValue().image()).orElseThrow();
                    throw new GameException(
                            "%s: the animation '%s' of the sprite '%s' reaches past its image of %d by %d pixels. Check width, height, row and frames."
                                    .formatted(
                                            GameData.FILE,
                                            animation.getKey(),
                                            sprite.getKey(),
                                            sheet.getWidth(),
                                            sheet.getHeight()));
                }
            }
        }
    }
}
