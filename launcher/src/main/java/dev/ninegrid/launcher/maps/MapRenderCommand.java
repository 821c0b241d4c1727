package dev.ninegrid.launcher.maps;

import dev.ninegrid.io.OverwriteGuard;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.MapPainter;
import dev.ninegrid.map.Projection;
import dev.ninegrid.server.game.BakedMap;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "render", description = "Draws every visible tile, image and tile object as Tiled would.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class MapRenderCommand implements Callable<Integer> {
    private static final Color MESH_FILL = new Color(0x4030C0FF, true);
    private static final Color MESH_EDGE = new Color(0xD0003070, true);

    /** Written into each picture's metadata, to tell an earlier render, which may be overwritten, from a game's art. */
    private static final String SOFTWARE = "ninegrid map render";

    @Spec
    private CommandSpec command;

    @Parameters(index = "0", paramLabel = "FILE", description = MapCommand.FILE_HELP)
    private Path file;

    @Parameters(index = "1", paramLabel = "OUT.png", description = "The picture to write.")
    private Path output;

    @Option(names = "--navmesh", description = "Draws the navmesh's polygons on top.")
    private boolean navmesh;

    @Mixin
    private final WallsFlag walls = new WallsFlag();

    @Override
    public Integer call() throws MapException, IOException {
        if (!output.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
            throw new ParameterException(
                    command.commandLine(),
                    "The picture is a PNG, but " + output + " is not. Give a name ending in .png.");
        }
        GameMap map = walls.open(file);
        if (map.files().contains(output.toAbsolutePath().normalize())) {
            throw new IOException(output + " is one of the map's own files. Give the picture another name.");
        }
        OverwriteGuard.requireReplaceable(output, SOFTWARE, UserMessage.plain("picture from 'ninegrid map render'"));
        map.warnings().forEach(warning -> command.commandLine().getErr().println(UntrustedText.clean(warning)));
        walls.unmatchedIn(map).forEach(command.commandLine().getErr()::println);
        BufferedImage picture = render(map);
        if (navmesh) {
            draw(BakedMap.of(map).mesh().polygons(), map.projection(), picture);
        }
        try (OutputStream out = new BufferedOutputStream(new FileOutputStream(output.toFile()))) {
            writePng(picture, out);
        } catch (IOException e) {
            throw new IOException("Cannot write " + e.getMessage() + ". Choose a folder that you can write to.", e);
        }
        return ExitCode.OK;
    }

    private static void writePng(BufferedImage picture, OutputStream out) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(picture), null);
        var entry = new IIOMetadataNode("tEXtEntry");
        entry.setAttribute("keyword", "Software");
        entry.setAttribute("value", SOFTWARE);
        var root = new IIOMetadataNode(metadata.getNativeMetadataFormatName());
        root.appendChild(new IIOMetadataNode("tEXt")).appendChild(entry);
        metadata.mergeTree(root.getNodeName(), root);
        try (var stream = new MemoryCacheImageOutputStream(out)) {
            writer.setOutput(stream);
            writer.write(new IIOImage(picture, null, metadata));
        } finally {
            writer.dispose();
        }
    }

    private BufferedImage render(GameMap map) throws MapException {
        Projection size = map.projection();
        if ((long) size.pixelWidth() * size.pixelHeight() > MapPainter.MAX_PIXELS) {
            throw new MapException(
                    "%s: its picture would be %d x %d pixels, and the limit is %d in all. Render a smaller map."
                            .formatted(file, size.pixelWidth(), size.pixelHeight(), MapPainter.MAX_PIXELS));
        }
        try {
            return new MapPainter(map).render();
        } catch (IllegalArgumentException pastTheHeap) {
            throw new MapException(file + ": " + pastTheHeap.getMessage());
        }
    }

    private static void draw(List<Shape.Polygon> polygons, Projection projection, BufferedImage picture) {
        Graphics2D graphics = picture.createGraphics();
        for (Shape.Polygon polygon : polygons) {
            var outline = new Path2D.Double();
            Position last = polygon.points().get(polygon.points().size() - 1);
            outline.moveTo(projection.pixelX(last), projection.pixelY(last));
            polygon.points().forEach(point -> outline.lineTo(projection.pixelX(point), projection.pixelY(point)));
            graphics.setColor(MESH_FILL);
            graphics.fill(outline);
            graphics.setColor(MESH_EDGE);
            graphics.draw(outline);
        }
        graphics.dispose();
    }
}
