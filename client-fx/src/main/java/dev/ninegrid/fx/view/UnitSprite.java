package dev.ninegrid.fx.view;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.sprite.AnimationClip;
import dev.ninegrid.fx.sprite.CharacterSheet;
import dev.ninegrid.fx.sprite.CharacterSheet.ScreenDirection;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.sprite.OcclusionMask;
import dev.ninegrid.fx.sprite.ScaledSprite;
import dev.ninegrid.game.GameData;
import dev.ninegrid.map.Projection;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/**
 * One unit as it appears on screen, with its feet at (x, y) in device pixels.
 *
 * @param sprite the name of a game's sprite, or empty for a built-in character
 * @param size device pixels per pixel of its image
 * @param height from its feet to its top, in device pixels
 * @param direction its facing, as a direction on screen
 * @param box null unless it is an obstacle
 */
record UnitSprite(
        Unit unit,
        String sprite,
        double x,
        double y,
        double depth,
        double size,
        double height,
        Point2D direction,
        @Nullable PlainBox box) {
    /** A sprite's feet are this far above its frame's lower edge, in its pixels. */
    static final int FOOT_OFFSET = 2;

    private static final int FRAMES_PER_POSE = 3;
    private static final double AWAY_OPACITY = 0.45;
    private static final double HIDDEN_OPACITY = 0.4;
    private static final double PHASE_SECONDS = 0.37;

    /** The size is the scale of a built-in character. */
    static UnitSprite of(Unit unit, Position place, View view, Viewport viewport, GameAssets assets, double size) {
        GameData.UnitKind kind = assets.data().kind(unit.kind());
        String sprite = kind.spritesWhen().entrySet().stream()
                .filter(when -> assets.game()
                        .attribute(view, unit, when.getKey())
                        .filter(Boolean.TRUE::equals)
                        .isPresent())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(kind.sprite());
        double scale = sprite.isEmpty() ? size : spriteSize(size, assets);
        double height = scale
                * (sprite.isEmpty()
                        ? CharacterSheet.STANDING_HEIGHT
                        : Math.max(FOOT_OFFSET, assets.standingHeightOf(sprite) - FOOT_OFFSET));
        double y = viewport.y(place);
        Bounds bounds = kind.boxAt(place);
        PlainBox box = bounds == null ? null : new PlainBox(bounds, viewport);
        if (box != null) {
            // An obstacle's frame stands on the lower edge of its box, so that art of the box's size covers it exactly.
            y = box.bottom() - FOOT_OFFSET * scale;
            height = sprite.isEmpty() ? Math.max(0, y - box.top()) : height;
        }
        return new UnitSprite(
                unit,
                sprite,
                viewport.x(place),
                y,
                viewport.projection().pixelY(place),
                scale,
                unit.isProjectile() ? 2 * ProjectileRenderer.ALTITUDE * size : height,
                directionOf(viewport.projection(), unit),
                box);
    }

    static double spriteSize(double characterSize, GameAssets assets) {
        return characterSize * CharacterSheet.TILE / assets.data().pixelsPerTile();
    }

    /** East is not to the right on every map, so the facing is projected. */
    private static Point2D directionOf(Projection projection, Unit unit) {
        var origin = new Position(0, 0);
        double radians = Math.toRadians(unit.facing());
        Position ahead = unit.isProjectile()
                ? Facing.offsetOf(unit.facing())
                : Position.ofTiles(Math.cos(radians), Math.sin(radians));
        return new Point2D(
                projection.pixelX(ahead) - projection.pixelX(origin),
                projection.pixelY(ahead) - projection.pixelY(origin));
    }

    /**
     * Adds the sprite to the occlusion mask, behind earlier ones, and returns an action that draws its visible part.
     */
    Consumer<GraphicsContext> placeBehind(
            OcclusionMask mask, RenderState state, CharacterSheet characters, GameVisuals visuals) {
        Optional<ScaledSprite> scaled = sprite.isEmpty() && box == null && !unit.isProjectile() && opacity(state) == 1
                ? characters.scaledSprite(unit.look(), heading(), pose(state), x, y, size)
                : Optional.empty();
        if (scaled.isEmpty()) {
            return graphics -> drawWhole(graphics, state, characters, visuals);
        }
        PixelRect seen = mask.addBehind(scaled.get());
        return graphics -> scaled.get().draw(graphics, seen);
    }

    private void drawWhole(
            GraphicsContext graphics, RenderState state, CharacterSheet characters, GameVisuals visuals) {
        graphics.setGlobalAlpha(opacity(state));
        if (unit.isProjectile()) {
            ProjectileRenderer.draw(this, graphics, state, visuals);
        } else if (sprite.isEmpty() && box != null) {
            box.draw(graphics, visuals.colorOf(unit), unit.attributes().containsKey(Unit.OPEN), size);
        } else if (sprite.isEmpty()) {
            characters.draw(graphics, unit.look(), heading(), pose(state), x, y, size);
        } else {
            drawSprite(graphics, state, visuals);
        }
        graphics.setGlobalAlpha(1);
    }

    private double opacity(RenderState state) {
        return state.isHidden(unit) ? HIDDEN_OPACITY : unit.away() ? AWAY_OPACITY : 1;
    }

    private ScreenDirection heading() {
        return ScreenDirection.along(direction.getX(), direction.getY());
    }

    private long pose(RenderState state) {
        return unit.isMoving() ? (state.walkFrame(unit) + unit.id()) / FRAMES_PER_POSE : 0;
    }

    private void drawSprite(GraphicsContext graphics, RenderState state, GameVisuals visuals) {
        GameAssets assets = visuals.assets();
        CharacterSheet.drawShadow(
                graphics,
                x,
                y,
                size,
                Objects.requireNonNull(assets.data().sprites().get(sprite)).shadow());
        Optional<EffectRenderer.UnitAnimation> animation = visuals.effects.animationOf(unit.id(), state);
        Optional<AnimationClip> once = animation.flatMap(started ->
                assets.clip(sprite, started.animation(), direction).filter(clip -> started.seconds() < clip.seconds()));
        // Offset the phase by the unit's id, so that a group of units does not animate in unison.
        double seconds = once.isPresent()
                ? animation.orElseThrow().seconds()
                : state.secondsSince(0) + unit.id() * PHASE_SECONDS;
        once.or(() -> unit.isMoving() ? assets.clip(sprite, GameData.SpriteSheet.WALK, direction) : Optional.empty())
                .or(() -> assets.clip(sprite, GameData.SpriteSheet.STAND, direction))
                .ifPresent(clip -> clip.draw(graphics, seconds, x, y + FOOT_OFFSET * size, size));
    }

    /** Whether a point hits the sprite. The margin makes small or moving units easier to click. */
    boolean covers(Point2D dot, double margin) {
        return Math.abs(dot.getX() - x) <= height / 2 + margin
                && dot.getY() >= y - height - margin
                && dot.getY() <= y + margin;
    }
}
