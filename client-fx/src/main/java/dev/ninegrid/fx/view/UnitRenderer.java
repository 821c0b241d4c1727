package dev.ninegrid.fx.view;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.draw.LabelRenderer;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.sprite.CharacterSheet;
import dev.ninegrid.fx.sprite.OcclusionMask;
import dev.ninegrid.fx.sprite.StatBar;
import dev.ninegrid.fx.view.scenery.PropLayer.Prop;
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
final class UnitRenderer {

    private static final int MAX_NAME_TAGS = 60;
    private static final int GREATEST_STATURE = 6 * CharacterSheet.TILE;

    private static final double BAR_WIDTH = 40;
    private static final double BAR_PITCH = 6;
    private static final double CLICK_MARGIN = 8;

    /** In layout units to a pixel of the sheet. However far the camera stands, a character is no smaller than this. */
    private static final double LEAST_SIZE = 0.75;

    private final RenderState state;
    private final Viewport viewport;
    private final GameVisuals visuals;
    private final double size;
    private final boolean far;
    private final List<UnitSprite> figures = new ArrayList<>();
    private final Map<Integer, UnitSprite> byId = new HashMap<>();

    UnitRenderer(RenderState state, Viewport viewport, GameVisuals visuals) {
        this.visuals = visuals;
        this.state = state;
        this.viewport = viewport;
        double pixelsPerTexel = Viewport.tileSide(viewport.projection()) / CharacterSheet.TILE;
        double trueSize = viewport.zoom() * (pixelsPerTexel > 0.66 ? Math.rint(pixelsPerTexel) : pixelsPerTexel);
        far = trueSize < LEAST_SIZE * viewport.density();
        size = far ? Math.rint(LEAST_SIZE * viewport.density()) : trueSize;
        for (Unit unit : state.units()) {
            Position place = state.positionOf(unit);
            if (viewport.shows(viewport.x(place), viewport.y(place), GREATEST_STATURE * size)) {
                UnitSprite figure = figureOf(unit, place);
                figures.add(figure);
                byId.put(unit.id(), figure);
            }
        }
        figures.sort(Comparator.comparingDouble(UnitSprite::depth)
                .thenComparingInt(figure -> figure.unit().id()));
    }

    UnitSprite figureOf(Unit unit, Position place) {
        return UnitSprite.of(unit, place, state.view(), viewport, visuals.assets(), size);
    }

    Optional<UnitSprite> find(int unitId) {
        return Optional.ofNullable(byId.get(unitId));
    }

    boolean isOwn(Unit unit) {
        return unit.id() == state.own().unit().id();
    }

    double spriteSize() {
        return UnitSprite.spriteSize(size, visuals.assets());
    }

    /** Of those under a dot that pass the test, the one whose middle is nearest. */
    Optional<Unit> unitAt(Point2D dot, Predicate<Unit> wanted) {
        return figures.stream()
                .filter(figure -> figure.covers(dot, CLICK_MARGIN * viewport.density()) && wanted.test(figure.unit()))
                .min(Comparator.comparingDouble(figure -> dot.distance(figure.x(), figure.y() - figure.height() / 2)))
                .map(UnitSprite::unit);
    }

    /** Draws units and props together, farthest first. */
    void drawAmong(List<Prop> props, GraphicsContext graphics, CharacterSheet characters) {
        var mask = new OcclusionMask(viewport.width(), viewport.height());
        Deque<Consumer<GraphicsContext>> drawings = new ArrayDeque<>(figures.size());
        for (int i = figures.size() - 1; i >= 0; i--) {
            drawings.push(figures.get(i).placeBehind(mask, state, characters, visuals));
        }
        int next = 0;
        for (UnitSprite figure : figures) {
            while (next < props.size() && props.get(next).depth() <= figure.depth()) {
                props.get(next++).draw(graphics, viewport);
            }
            drawings.pop().accept(graphics);
        }
        props.subList(next, props.size()).forEach(prop -> prop.draw(graphics, viewport));
    }

    /** Names the player and, unless the camera is far away, those nearest. Of two tags that meet, the nearer shows. */
    void drawNames(ShapeRenderer shapes) {
        Unit self = state.own().unit();
        List<UnitSprite> nearestFirst = figures.stream()
                .filter(figure -> figure.unit().id() == self.id()
                        || (!far
                                && !figure.unit().name().isEmpty()
                                && viewport.shows(figure.x(), figure.y(), figure.height())))
                .sorted(Comparator.comparingInt(figure -> figure.unit().id() == self.id()
                        ? -1
                        : figure.unit().position().distanceTo(self.position())))
                .limit(MAX_NAME_TAGS)
                .toList();
        var plates = new ArrayList<Rectangle2D>();
        double height = LabelRenderer.HEIGHT * viewport.density();
        for (UnitSprite figure : nearestFirst) {
            String own = visuals.assets().words().nameOf(figure.unit());
            String name = figure.unit().away() ? tr("%s (away)", own) : own;
            double width = shapes.labels().width(name, viewport.density());
            var plate = new Rectangle2D(figure.x() - width / 2, headOf(figure) - height, width, height);
            if (plates.stream().noneMatch(plate::intersects)) {
                plates.add(plate);
                Color color = figure.unit().id() == self.id()
                        ? Palette.GOLD
                        : figure.unit().away() ? Palette.MUTED : visuals.colorOf(figure.unit());
                shapes.labels().draw(shapes.graphics(), name, color, figure.x(), headOf(figure), viewport.density());
            }
        }
    }

    /** The stamina and the game's bars, under the feet, each while it is not full. */
    void drawBars(GraphicsContext graphics) {
        for (UnitSprite figure : figures) {
            var statBars = new ArrayList<>(
                    far ? List.of() : StatBar.allOf(visuals.assets().game(), state.view(), figure.unit()));
            if (figure.unit().id() == state.own().unit().id()) {
                statBars.add(new StatBar(
                        "Stamina", state.own().stamina(), 1, state.own().isWinded() ? Palette.ORANGE : Palette.GREEN));
            }
            statBars.removeIf(statBar -> statBar.fraction() == 1);
            double dot = Math.rint(viewport.density());
            double x = figure.x() - BAR_WIDTH / 2 * dot;
            double y = figure.y() + Math.rint(2 * size) + 3 * dot;
            for (StatBar statBar : statBars) {
                graphics.setFill(Palette.NIGHT);
                graphics.fillRect(x - dot, y - dot, (BAR_WIDTH + 2) * dot, BAR_PITCH * dot);
                graphics.setFill(statBar.color());
                graphics.fillRect(x, y, Math.rint(statBar.fraction() * BAR_WIDTH * dot), 4 * dot);
                y += BAR_PITCH * dot;
            }
        }
    }

    /** The point just above a unit's name, in layout units, if the unit is on screen. */
    Optional<Point2D> aboveName(int unitId) {
        return find(unitId)
                .map(figure -> new Point2D(
                        figure.x() / viewport.density(), headOf(figure) / viewport.density() - LabelRenderer.HEIGHT));
    }

    double headOf(UnitSprite figure) {
        return figure.y() - Math.rint(figure.height() + 2 * viewport.density());
    }
}
