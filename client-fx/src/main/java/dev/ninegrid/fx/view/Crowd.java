package dev.ninegrid.fx.view;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.fx.draw.CharacterSheet;
import dev.ninegrid.fx.draw.Cover;
import dev.ninegrid.fx.draw.Gauge;
import dev.ninegrid.fx.draw.Lens;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.draw.Tags;
import dev.ninegrid.fx.view.Props.Prop;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** The units on screen in one drawing. */
final class Crowd {

    private static final int MAX_NAME_TAGS = 60;
    private static final int GREATEST_STATURE = 6 * CharacterSheet.TILE;

    private static final double BAR_WIDTH = 40;
    private static final double BAR_PITCH = 6;
    private static final double CLICK_MARGIN = 8;

    /** In layout units to a pixel of the sheet. However far the camera stands, a character is no smaller than this. */
    private static final double LEAST_SIZE = 0.75;

    private final Moment moment;
    private final Lens lens;
    private final GameLook look;
    private final double size;
    private final boolean far;
    private final List<Figure> figures = new ArrayList<>();
    private final Map<Integer, Figure> byId = new HashMap<>();

    Crowd(Moment moment, Lens lens, GameLook look) {
        this.look = look;
        this.moment = moment;
        this.lens = lens;
        double pixelsPerTexel = Lens.tileSide(lens.projection()) / CharacterSheet.TILE;
        double trueSize = lens.zoom() * (pixelsPerTexel > 0.66 ? Math.rint(pixelsPerTexel) : pixelsPerTexel);
        far = trueSize < LEAST_SIZE * lens.density();
        size = far ? Math.rint(LEAST_SIZE * lens.density()) : trueSize;
        for (Unit unit : moment.units()) {
            Position place = moment.placeOf(unit);
            if (lens.shows(lens.x(place), lens.y(place), GREATEST_STATURE * size)) {
                Figure figure = figureOf(unit, place);
                figures.add(figure);
                byId.put(unit.id(), figure);
            }
        }
        figures.sort(Comparator.comparingDouble(Figure::depth)
                .thenComparingInt(figure -> figure.unit().id()));
    }

    Figure figureOf(Unit unit, Position place) {
        return Figure.of(unit, place, moment.view(), lens, look.wardrobe(), size);
    }

    Optional<Figure> find(int unitId) {
        return Optional.ofNullable(byId.get(unitId));
    }

    boolean isOwn(Unit unit) {
        return unit.id() == moment.own().unit().id();
    }

    double spriteSize() {
        return Figure.spriteSize(size, look.wardrobe());
    }

    /** Of those under a dot that pass the test, the one whose middle is nearest. */
    Optional<Unit> unitAt(Point2D dot, Predicate<Unit> wanted) {
        return figures.stream()
                .filter(figure -> figure.covers(dot, CLICK_MARGIN * lens.density()) && wanted.test(figure.unit()))
                .min(Comparator.comparingDouble(figure -> dot.distance(figure.x(), figure.y() - figure.height() / 2)))
                .map(Figure::unit);
    }

    /** Draws units and props together, farthest first. */
    void drawAmong(List<Prop> props, GraphicsContext graphics, CharacterSheet characters) {
        var cover = new Cover(lens.width(), lens.height());
        Deque<Consumer<GraphicsContext>> drawings = new ArrayDeque<>(figures.size());
        for (int i = figures.size() - 1; i >= 0; i--) {
            drawings.push(figures.get(i).placeBehind(cover, moment, characters, look));
        }
        int next = 0;
        for (Figure figure : figures) {
            while (next < props.size() && props.get(next).depth() <= figure.depth()) {
                props.get(next++).draw(graphics, lens);
            }
            drawings.pop().accept(graphics);
        }
        props.subList(next, props.size()).forEach(prop -> prop.draw(graphics, lens));
    }

    /** Names the player and, unless the camera is far away, those nearest. Of two tags that meet, the nearer shows. */
    void drawNames(Pen pen) {
        Unit self = moment.own().unit();
        List<Figure> nearestFirst = figures.stream()
                .filter(figure -> figure.unit().id() == self.id()
                        || (!far
                                && !figure.unit().name().isEmpty()
                                && lens.shows(figure.x(), figure.y(), figure.height())))
                .sorted(Comparator.comparingInt(figure -> figure.unit().id() == self.id()
                        ? -1
                        : figure.unit().position().distanceTo(self.position())))
                .limit(MAX_NAME_TAGS)
                .toList();
        var plates = new ArrayList<Rectangle2D>();
        double height = Tags.HEIGHT * lens.density();
        for (Figure figure : nearestFirst) {
            String own = look.wardrobe().words().nameOf(figure.unit());
            String name = figure.unit().away() ? tr("%s (away)", own) : own;
            double width = pen.tags().width(name, lens.density());
            var plate = new Rectangle2D(figure.x() - width / 2, headOf(figure) - height, width, height);
            if (plates.stream().noneMatch(plate::intersects)) {
                plates.add(plate);
                Color color = figure.unit().id() == self.id()
                        ? Palette.GOLD
                        : figure.unit().away() ? Palette.MUTED : look.colorOf(figure.unit());
                pen.tags().draw(pen.graphics(), name, color, figure.x(), headOf(figure), lens.density());
            }
        }
    }

    /** The stamina and the game's bars, under the feet, each while it is not full. */
    void drawBars(GraphicsContext graphics) {
        for (Figure figure : figures) {
            var gauges = new ArrayList<>(
                    far ? List.of() : Gauge.allOf(look.wardrobe().game(), moment.view(), figure.unit()));
            if (figure.unit().id() == moment.own().unit().id()) {
                gauges.add(new Gauge(
                        "Stamina",
                        moment.own().stamina(),
                        1,
                        moment.own().isWinded() ? Palette.ORANGE : Palette.GREEN));
            }
            gauges.removeIf(gauge -> gauge.share() == 1);
            double dot = Math.rint(lens.density());
            double x = figure.x() - BAR_WIDTH / 2 * dot;
            double y = figure.y() + Math.rint(2 * size) + 3 * dot;
            for (Gauge gauge : gauges) {
                graphics.setFill(Palette.NIGHT);
                graphics.fillRect(x - dot, y - dot, (BAR_WIDTH + 2) * dot, BAR_PITCH * dot);
                graphics.setFill(gauge.color());
                graphics.fillRect(x, y, Math.rint(gauge.share() * BAR_WIDTH * dot), 4 * dot);
                y += BAR_PITCH * dot;
            }
        }
    }

    /** The point just above a unit's name, in layout units, if the unit is on screen. */
    Optional<Point2D> aboveName(int unitId) {
        return find(unitId)
                .map(figure -> new Point2D(figure.x() / lens.density(), headOf(figure) / lens.density() - Tags.HEIGHT));
    }

    double headOf(Figure figure) {
        return figure.y() - Math.rint(figure.height() + 2 * lens.density());
    }
}
