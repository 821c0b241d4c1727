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
import dev.ninegrid.game.GameData;
import dev.ninegrid.world.Bounds;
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

/** Lays out and draws the units that are on screen in one render pass, and finds the unit under the pointer. */
final class UnitRenderer {

    private static final int MAX_NAME_TAGS = 60;
    private static final int MAX_UNIT_HEIGHT = 6 * CharacterSheet.TILE;

    private static final double BAR_WIDTH = 40;
    private static final double BAR_PITCH = 6;
    private static final double CLICK_MARGIN = 8;

    /** A character's minimum scale, however far the camera zooms out, in layout units per pixel of the sheet. */
    private static final double MIN_SCALE = 0.75;

    private final RenderState state;
    private final Viewport viewport;
    private final GameVisuals visuals;
    private final double size;
    private final boolean zoomedOut;
    private final List<UnitSprite> sprites = new ArrayList<>();
    private final Map<Integer, UnitSprite> byId = new HashMap<>();

    UnitRenderer(RenderState state, Viewport viewport, GameVisuals visuals) {
        this.visuals = visuals;
        this.state = state;
        this.viewport = viewport;
        double pixelsPerTexel = Viewport.tileSide(viewport.projection()) / CharacterSheet.TILE;
        double trueSize = viewport.zoom() * (pixelsPerTexel > 0.66 ? Math.rint(pixelsPerTexel) : pixelsPerTexel);
        zoomedOut = trueSize < MIN_SCALE * viewport.density();
        size = zoomedOut ? Math.rint(MIN_SCALE * viewport.density()) : trueSize;
        for (Unit unit : state.units()) {
            Position place = state.positionOf(unit);
            if (viewport.shows(viewport.x(place), viewport.y(place), MAX_UNIT_HEIGHT * size + extentOf(unit))) {
                UnitSprite sprite = spriteOf(unit, place);
                sprites.add(sprite);
                byId.put(unit.id(), sprite);
            }
        }
        sprites.sort(Comparator.comparingDouble(UnitSprite::depth)
                .thenComparingInt(sprite -> sprite.unit().id()));
    }

    /** How much farther than a character an obstacle may reach from its centre, in device pixels. */
    private double extentOf(Unit unit) {
        GameData.BoxSize blocks = visuals.assets().data().kind(unit.kind()).blocks();
        return blocks == null ? 0 : size * CharacterSheet.TILE * (blocks.width() + blocks.height()) / Position.PER_TILE;
    }

    UnitSprite spriteOf(Unit unit, Position place) {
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

    /** The matching unit at a point in device pixels. Where several overlap, it is the one whose centre is nearest. */
    Optional<Unit> unitAt(Point2D dot, Predicate<Unit> wanted) {
        return sprites.stream()
                .filter(sprite -> isAt(sprite, dot) && wanted.test(sprite.unit()))
                .min(Comparator.comparingDouble(sprite -> dot.distance(sprite.x(), sprite.y() - sprite.height() / 2)))
                .map(UnitSprite::unit);
    }

    /** An obstacle can also be clicked anywhere on its box. */
    private boolean isAt(UnitSprite sprite, Point2D dot) {
        Bounds box = visuals.assets().data().kind(sprite.unit().kind()).boxAt(state.positionOf(sprite.unit()));
        return sprite.covers(dot, CLICK_MARGIN * viewport.density())
                || (box != null && box.contains(viewport.worldAt(dot.getX(), dot.getY())));
    }

    /** Draws units and props together, farthest first. */
    void drawAmong(List<Prop> props, GraphicsContext graphics, CharacterSheet characters) {
        var mask = new OcclusionMask(viewport.width(), viewport.height());
        Deque<Consumer<GraphicsContext>> drawActions = new ArrayDeque<>(sprites.size());
        for (int i = sprites.size() - 1; i >= 0; i--) {
            drawActions.push(sprites.get(i).placeBehind(mask, state, characters, visuals));
        }
        int next = 0;
        for (UnitSprite sprite : sprites) {
            while (next < props.size() && props.get(next).depth() <= sprite.depth()) {
                props.get(next++).draw(graphics, viewport);
            }
            drawActions.pop().accept(graphics);
        }
        props.subList(next, props.size()).forEach(prop -> prop.draw(graphics, viewport));
    }

    /**
     * Draws the names of the player and, unless zoomed far out, the nearest units. Where two overlap, the nearer wins.
     */
    void drawNames(ShapeRenderer shapes) {
        Unit self = state.own().unit();
        List<UnitSprite> nearestFirst = sprites.stream()
                .filter(sprite -> sprite.unit().id() == self.id()
                        || (!zoomedOut
                                && !sprite.unit().name().isEmpty()
                                && !sprite.unit().isProjectile()
                                && viewport.shows(sprite.x(), sprite.y(), sprite.height())))
                .sorted(Comparator.comparingInt(sprite -> sprite.unit().id() == self.id()
                        ? -1
                        : sprite.unit().position().distanceTo(self.position())))
                .limit(MAX_NAME_TAGS)
                .toList();
        var labelBounds = new ArrayList<Rectangle2D>();
        double height = LabelRenderer.HEIGHT * viewport.density();
        for (UnitSprite sprite : nearestFirst) {
            String own = visuals.assets().translator().nameOf(sprite.unit());
            String name = sprite.unit().away()
                    ? tr("%s (away)", own)
                    : state.isHidden(sprite.unit()) ? tr("%s (hidden)", own) : own;
            double width = shapes.labels().width(name, viewport.density());
            var bounds = new Rectangle2D(sprite.x() - width / 2, headOf(sprite) - height, width, height);
            if (labelBounds.stream().noneMatch(bounds::intersects)) {
                labelBounds.add(bounds);
                Color color = sprite.unit().id() == self.id()
                        ? Palette.GOLD
                        : sprite.unit().away() ? Palette.MUTED : visuals.colorOf(sprite.unit());
                shapes.labels().draw(shapes.graphics(), name, color, sprite.x(), headOf(sprite), viewport.density());
            }
        }
    }

    /** Draws the stamina bar and the game's bars under each unit's feet. Full bars are hidden. */
    void drawBars(GraphicsContext graphics) {
        for (UnitSprite sprite : sprites) {
            var statBars = new ArrayList<>(
                    zoomedOut ? List.of() : StatBar.allOf(visuals.assets().game(), state.view(), sprite.unit()));
            if (sprite.unit().id() == state.own().unit().id()) {
                statBars.add(new StatBar(
                        "Stamina", state.own().stamina(), 1, state.own().isWinded() ? Palette.ORANGE : Palette.GREEN));
            }
            statBars.removeIf(statBar -> statBar.fraction() == 1);
            double dot = Math.rint(viewport.density());
            double x = sprite.x() - BAR_WIDTH / 2 * dot;
            double y = sprite.y() + Math.rint(2 * size) + 3 * dot;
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
                .map(sprite -> new Point2D(
                        sprite.x() / viewport.density(), headOf(sprite) / viewport.density() - LabelRenderer.HEIGHT));
    }

    double headOf(UnitSprite sprite) {
        return sprite.y() - Math.rint(sprite.height() + 2 * viewport.density());
    }
}
