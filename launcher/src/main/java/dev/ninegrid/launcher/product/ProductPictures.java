package dev.ninegrid.launcher.product;

import dev.ninegrid.game.GameArt;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameException;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.MapPainter;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.Projection;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.world.Position;
import java.awt.AlphaComposite;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/**
 * Draws a game's icon and the backdrop of its start screen, as PNG files. It paints the start map as clients get it, so
 * the pictures show nothing that a player could not see.
 */
public final class ProductPictures {
    private static final int ICON_SIDE = 512;
    private static final int ICON_MARGIN = 24;
    private static final int ICON_CORNER = 200;
    private static final int ICON_TILES = 4;
    private static final int EMBLEM_SIDE = 352;

    private static final int BACKDROP_TILES = 40;
    private static final int MAX_SCENE_SIDE = 2_560;

    /** An image that is enlarged this much or more is taken for pixel art, and keeps its hard edges. */
    private static final int PIXEL_ART_SCALE = 3;

    private static final Color NO_GROUND = new Color(0x1c2333);

    private final Path folder;
    private final GameData data;
    private final MapPainter painter;
    private final Projection projection;
    private final Position spawn;

    public ProductPictures(Path folder, GameVersion game) throws GameException {
        this.folder = folder;
        data = game.data();
        ZoneMap start = game.map(game.start()).orElseThrow();
        GameMap map = open(start.published());
        painter = new MapPainter(map);
        projection = map.projection();
        spawn = start.spawnPoint(new SplittableRandom(0));
    }

    private static GameMap open(PublishedMap map) throws GameException {
        var files = new HashMap<String, byte[]>();
        for (int i = 0; i < map.files().size(); i++) {
            files.put(map.info().getFiles(i).getName(), map.files().get(i).toByteArray());
        }
        try {
            return Maps.open(MapBundle.of(map.info().getMainFile(), files));
        } catch (MapException broken) {
            throw new GameException(broken.getMessage(), broken);
        }
    }

    /** The surroundings of the spawn point, at the map's own resolution. */
    public byte[] backdrop() throws IOException {
        int width = Math.min(BACKDROP_TILES * projection.tileWidth(), MAX_SCENE_SIDE);
        return png(scene(width, width * 5 / 8));
    }

    /** The game's {@code icon} in a square. Without one, a tile of the start map with the first item's icon on it. */
    byte[] icon() throws GameException, IOException {
        var icon = new BufferedImage(ICON_SIDE, ICON_SIDE, BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = icon.createGraphics();
        if (!data.icon().isEmpty()) {
            drawCentred(graphics, read(data.icon()), ICON_SIDE);
        } else {
            int inner = ICON_SIDE - 2 * ICON_MARGIN;
            graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
            graphics.setColor(NO_GROUND);
            graphics.fillRoundRect(ICON_MARGIN, ICON_MARGIN, inner, inner, ICON_CORNER, ICON_CORNER);
            Optional<String> emblem = data.items().values().stream()
                    .map(GameData.ItemKind::icon)
                    .filter(path -> !path.isEmpty())
                    .findFirst();
            graphics.setComposite(AlphaComposite.SrcAtop.derive(emblem.isPresent() ? 0.45f : 1));
            int side = Math.min(ICON_TILES * projection.tileWidth(), MAX_SCENE_SIDE);
            drawCentred(graphics, scene(side, side), ICON_SIDE);
            graphics.setComposite(AlphaComposite.SrcOver);
            if (emblem.isPresent()) {
                drawCentred(graphics, read(emblem.get()), EMBLEM_SIDE);
            }
        }
        graphics.dispose();
        return png(icon);
    }

    private BufferedImage read(String path) throws GameException, IOException {
        return GameArt.decode(Map.of(path, Files.readAllBytes(folder.resolve(path))))
                .image(path)
                .orElseThrow();
    }

    /** Paints as much of an area around the spawn point as the map has. */
    private BufferedImage scene(int wantedWidth, int wantedHeight) {
        int width = Math.max(1, Math.min(wantedWidth, projection.pixelWidth()));
        int height = Math.max(1, Math.min(wantedHeight, projection.pixelHeight()));
        int x = (int) Math.max(0, Math.min(projection.pixelX(spawn) - width / 2.0, projection.pixelWidth() - width));
        int y = (int) Math.max(0, Math.min(projection.pixelY(spawn) - height / 2.0, projection.pixelHeight() - height));
        var scene = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = scene.createGraphics();
        graphics.setColor(painter.background() == 0 ? NO_GROUND : new Color(painter.background()));
        graphics.fillRect(0, 0, width, height);
        for (MapPainter.Band band : MapPainter.Band.values()) {
            graphics.drawImage(painter.paint(band, x, y, width, height, 0), 0, 0, null);
        }
        graphics.dispose();
        return scene;
    }

    /** Draws an image in the middle of the icon, as large as fits a square of that side. */
    private static void drawCentred(Graphics2D graphics, BufferedImage image, int side) {
        BufferedImage source = image;
        // Interpolation reads only neighbouring pixels, so a large image is halved until none would be skipped.
        while (Math.max(source.getWidth(), source.getHeight()) > 2 * side) {
            source = halve(source);
        }
        double scale = (double) side / Math.max(source.getWidth(), source.getHeight());
        boolean pixelArt = scale >= PIXEL_ART_SCALE;
        scale = pixelArt ? Math.floor(scale) : scale;
        graphics.setRenderingHint(
                RenderingHints.KEY_INTERPOLATION,
                pixelArt
                        ? RenderingHints.VALUE_INTERPOLATION_NEAREST_NEIGHBOR
                        : RenderingHints.VALUE_INTERPOLATION_BICUBIC);
        int width = (int) Math.round(source.getWidth() * scale);
        int height = (int) Math.round(source.getHeight() * scale);
        graphics.drawImage(source, (ICON_SIDE - width) / 2, (ICON_SIDE - height) / 2, width, height, null);
    }

    private static BufferedImage halve(BufferedImage image) {
        var half = new BufferedImage(
                (image.getWidth() + 1) / 2, (image.getHeight() + 1) / 2, BufferedImage.TYPE_INT_ARGB_PRE);
        Graphics2D graphics = half.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        graphics.drawImage(image, 0, 0, half.getWidth(), half.getHeight(), null);
        graphics.dispose();
        return half;
    }

    private static byte[] png(BufferedImage image) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", out);
        }
        return bytes.toByteArray();
    }
}
