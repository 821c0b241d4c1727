package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.OcclusionMask;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.Surface;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.sprite.CharacterSheet;
import dev.ninegrid.fx.sprite.UnitLook;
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
import org.jspecify.annotations.Nullable;

/** Lays out and draws the units that are on screen in one render pass, and finds the unit under the pointer. */
final class UnitRenderer {

    private static final int MAX_UNIT_HEIGHT = 6 * CharacterSheet.TILE;

    private static final double CLICK_MARGIN = 8;

    /** A character's minimum scale, however far the camera zooms out, in layout units per pixel of the sheet. */
    private static final double MIN_SCALE = 0.75;

    private final RenderState state;
    private final Viewport viewport;
    private final GameVisuals visuals;
    private final double size;
    private final boolean zoomedOut;
    private final List<UnitSprite> sprites = new ArrayList<>();
    private final Map<Integer, UnitSprite> byId;

    /** @param previous the last render pass, whose looks are reused */
    UnitRenderer(RenderState state, Viewport viewport, GameVisuals visuals, @Nullable UnitRenderer previous) {
        this.visuals = visuals;
        this.state = state;
        this.viewport = viewport;
        byId = new HashMap<>(2 * state.view().units().size());
        double pixelsPerTexel = Viewport.tileSide(viewport.projection()) / CharacterSheet.TILE;
        double trueSize = viewport.zoom() * (pixelsPerTexel > 0.66 ? Math.rint(pixelsPerTexel) : pixelsPerTexel);
        zoomedOut = trueSize < MIN_SCALE * viewport.density();
        size = zoomedOut ? Math.rint(MIN_SCALE * viewport.density()) : trueSize;
        for (Unit unit : state.units()) {
            Position place = state.positionOf(unit);
            double x = viewport.x(place);
            double y = viewport.y(place);
            if (viewport.shows(x, y, 0) || viewport.shows(x, y, MAX_UNIT_HEIGHT * size + extentOf(unit))) {
                UnitSprite sprite = spriteOf(unit, place, previous == null ? null : previous.byId.get(unit.id()));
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

    RenderState state() {
        return state;
    }

    Viewport viewport() {
        return viewport;
    }

    /** Whether the camera is so far out that characters are drawn larger than they are. */
    boolean isZoomedOut() {
        return zoomedOut;
    }

    /** Farthest first. */
    List<UnitSprite> sprites() {
        return sprites;
    }

    /** A unit's sprite now or, if it is no longer on screen, as it was. */
    UnitSprite currentOrLast(Unit unit) {
        return find(unit.id()).orElseGet(() -> spriteOf(unit, unit.position(), null));
    }

    private UnitSprite spriteOf(Unit unit, Position place, @Nullable UnitSprite earlier) {
        UnitLook look = earlier != null && !isOwn(unit) && earlier.look().isCurrent(visuals.assets(), unit)
                ? earlier.look()
                : new UnitLook(visuals.assets(), state.view(), unit);
        return UnitSprite.of(unit, place, look, viewport, visuals.assets(), size);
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
        Bounds box = sprite.kind().boxAt(state.positionOf(sprite.unit()));
        return sprite.covers(dot, CLICK_MARGIN * viewport.density())
                || (box != null && box.contains(viewport.worldAt(dot.getX(), dot.getY())));
    }

    /** Draws units and props together, farthest first. */
    void drawAmong(List<Prop> props, Surface surface, CharacterSheet characters) {
        var mask = new OcclusionMask(viewport.width(), viewport.height(), (int) Math.max(1, spriteSize()));
        Deque<Consumer<Surface>> drawActions = new ArrayDeque<>(sprites.size());
        for (int i = sprites.size() - 1; i >= 0; i--) {
            drawActions.push(sprites.get(i).placeBehind(mask, state, characters, visuals));
        }
        int next = 0;
        for (UnitSprite sprite : sprites) {
            while (next < props.size() && props.get(next).depth() <= sprite.depth()) {
                props.get(next++).draw(surface, viewport);
            }
            drawActions.pop().accept(surface);
        }
        props.subList(next, props.size()).forEach(prop -> prop.draw(surface, viewport));
    }
}
