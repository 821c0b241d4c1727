package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.CharacterSheet;
import dev.ninegrid.fx.draw.CharacterSheet.Heading;
import dev.ninegrid.fx.draw.Lens;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.draw.Tags;
import dev.ninegrid.fx.view.Props.Prop;
import dev.ninegrid.map.Projection;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** The units on screen in one drawing. */
final class Crowd {
    private static final int FRAMES_PER_POSE = 3;
    private static final int MAX_NAME_TAGS = 60;
    private static final double AWAY_OPACITY = 0.45;
    private static final double STAMINA_WIDTH = 40;

    /** In layout units to a pixel of the sheet. However far the camera stands, a character is no smaller than this. */
    private static final double LEAST_SIZE = 0.75;

    private record Figure(Unit unit, double x, double y, double depth) {}

    private final Moment moment;
    private final Lens lens;
    private final double size;
    private final boolean far;
    private final List<Figure> figures = new ArrayList<>();

    Crowd(Moment moment, Lens lens) {
        this.moment = moment;
        this.lens = lens;
        double pixelsPerTexel = Lens.tileSide(lens.projection()) / CharacterSheet.TILE;
        double trueSize = lens.zoom() * (pixelsPerTexel > 0.66 ? Math.rint(pixelsPerTexel) : pixelsPerTexel);
        far = trueSize < LEAST_SIZE * lens.density();
        size = far ? Math.rint(LEAST_SIZE * lens.density()) : trueSize;
        for (Unit unit : moment.units()) {
            Position place = moment.placeOf(unit);
            var figure = new Figure(
                    unit, lens.x(place), lens.y(place), lens.projection().pixelY(place));
            if (lens.shows(figure.x(), figure.y(), CharacterSheet.STATURE * size)) {
                figures.add(figure);
            }
        }
        figures.sort(Comparator.comparingDouble(Figure::depth)
                .thenComparingInt(figure -> figure.unit().id()));
    }

    /** Draws units and props together, farthest first. */
    void drawAmong(List<Prop> props, GraphicsContext graphics, CharacterSheet characters) {
        int next = 0;
        for (Figure figure : figures) {
            while (next < props.size() && props.get(next).depth() <= figure.depth()) {
                props.get(next++).draw(graphics, lens);
            }
            Unit unit = figure.unit();
            long pose = unit.isMoving() ? (moment.strideFrame(unit) + unit.id()) / FRAMES_PER_POSE : 0;
            graphics.setGlobalAlpha(unit.away() ? AWAY_OPACITY : 1);
            characters.draw(
                    graphics,
                    unit.look(),
                    heading(lens.projection(), unit.facing()),
                    pose,
                    figure.x(),
                    figure.y(),
                    size);
            graphics.setGlobalAlpha(1);
        }
        props.subList(next, props.size()).forEach(prop -> prop.draw(graphics, lens));
    }

    /** Names the player and, unless the camera is far away, those nearest. Of two tags that meet, the nearer shows. */
    void drawNames(Pen pen) {
        Unit self = moment.own().unit();
        List<Figure> nearestFirst = figures.stream()
                .filter(figure -> !far || figure.unit().id() == self.id())
                .sorted(Comparator.comparingInt(figure -> figure.unit().id() == self.id()
                        ? -1
                        : figure.unit().position().distanceTo(self.position())))
                .limit(MAX_NAME_TAGS)
                .toList();
        var plates = new ArrayList<Rectangle2D>();
        double height = Tags.HEIGHT * lens.density();
        for (Figure figure : nearestFirst) {
            String name = figure.unit().name() + (figure.unit().away() ? " (away)" : "");
            double width = pen.tags().width(name, lens.density());
            var plate = new Rectangle2D(figure.x() - width / 2, headOf(figure) - height, width, height);
            if (plates.stream().noneMatch(plate::intersects)) {
                plates.add(plate);
                Color color = figure.unit().id() == self.id()
                        ? Palette.GOLD
                        : figure.unit().away() ? Palette.MUTED : Palette.TEXT;
                pen.tags().draw(pen.graphics(), name, color, figure.x(), headOf(figure), lens.density());
            }
        }
    }

    /** Under the player's feet, while it is not full. */
    void drawStamina(GraphicsContext graphics) {
        double stamina = moment.own().stamina();
        if (stamina < 1) {
            double dot = Math.rint(lens.density());
            double x = lens.x(moment.ownPlace()) - STAMINA_WIDTH / 2 * dot;
            double y = lens.y(moment.ownPlace()) + Math.rint(2 * size) + 3 * dot;
            graphics.setFill(Palette.NIGHT);
            graphics.fillRect(x - dot, y - dot, (STAMINA_WIDTH + 2) * dot, 6 * dot);
            graphics.setFill(moment.own().isWinded() ? Palette.ORANGE : Palette.GREEN);
            graphics.fillRect(x, y, Math.rint(stamina * STAMINA_WIDTH * dot), 4 * dot);
        }
    }

    /** The point just above a unit's name, in layout units, if the unit is on screen. */
    Optional<Point2D> aboveName(int unitId) {
        return figures.stream()
                .filter(figure -> figure.unit().id() == unitId)
                .findAny()
                .map(figure -> new Point2D(figure.x() / lens.density(), headOf(figure) / lens.density() - Tags.HEIGHT));
    }

    private double headOf(Figure figure) {
        return figure.y() - Math.rint(CharacterSheet.STATURE * size + 2 * lens.density());
    }

    /** East is not to the right on every map, so the facing is projected first. */
    static Heading heading(Projection projection, int facing) {
        var origin = new Position(0, 0);
        var ahead = Position.ofTiles(Math.cos(Math.toRadians(facing)), Math.sin(Math.toRadians(facing)));
        return Heading.along(
                projection.pixelX(ahead) - projection.pixelX(origin),
                projection.pixelY(ahead) - projection.pixelY(origin));
    }
}
