package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.OcclusionMask;
import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.Surface;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.sprite.AnimationClip;
import dev.ninegrid.fx.sprite.CharacterSheet;
import dev.ninegrid.fx.sprite.CharacterSheet.ScreenDirection;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.sprite.PlacedFrame;
import dev.ninegrid.fx.sprite.UnitLook;
import dev.ninegrid.game.GameData;
import dev.ninegrid.map.Projection;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/**
 * One unit as it appears on screen, with its feet at (x, y) in device pixels.
 *
 * @param size device pixels per pixel of its image
 * @param height from its feet to its top, in device pixels
 * @param direction its facing, as a direction on screen
 * @param box null unless it is an obstacle
 */
record UnitSprite(
        Unit unit,
        UnitLook look,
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
    static UnitSprite of(Unit unit, Position place, UnitLook look, Viewport viewport, GameAssets assets, double size) {
        double scale = look.hasSprite() ? spriteSize(size, assets) : size;
        double height = scale
                * (look.hasSprite()
                        ? Math.max(FOOT_OFFSET, look.standingHeight() - FOOT_OFFSET)
                        : CharacterSheet.STANDING_HEIGHT);
        double y = viewport.y(place);
        Bounds bounds = look.kind().boxAt(place);
        PlainBox box = bounds == null ? null : new PlainBox(bounds, viewport);
        if (box != null) {
            // An obstacle's frame stands on the lower edge of its box, so that art of the box's size covers it exactly.
            y = box.bottom() - FOOT_OFFSET * scale;
            height = look.hasSprite() ? height : Math.max(0, y - box.top());
        }
        return new UnitSprite(
                unit,
                look,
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
        Position ahead = Facing.offsetOf(unit.facing());
        return new Point2D(
                projection.pixelX(ahead) - projection.pixelX(origin),
                projection.pixelY(ahead) - projection.pixelY(origin));
    }

    GameData.UnitKind kind() {
        return look.kind();
    }

    /** Adds the unit to the mask, behind earlier ones, and returns an action that draws its visible part. */
    Consumer<Surface> placeBehind(
            OcclusionMask mask, RenderState state, CharacterSheet characters, GameVisuals visuals) {
        PlacedFrame frame = unit.isProjectile() || box != null || unit.away() || state.isHidden(unit)
                ? null
                : frame(state, characters, visuals).orElse(null);
        if (frame == null) {
            return surface -> draw(surface, state, characters, visuals);
        }
        PixelRect visible = mask.addBehind(frame.bitmap(), frame.area(), frame.mirrored());
        boolean showsShadow = shadow() > 0 && !mask.covers(CharacterSheet.shadowArea(x, y, size, shadow()));
        return surface -> {
            if (showsShadow) {
                CharacterSheet.drawShadow(surface, x, y, size, shadow());
            }
            frame.draw(surface, visible);
        };
    }

    private int shadow() {
        return look.hasSprite() ? look.shadow() : CharacterSheet.SHADOW_WIDTH;
    }

    void draw(Surface surface, RenderState state, CharacterSheet characters, GameVisuals visuals) {
        double opacity = state.isHidden(unit) ? HIDDEN_OPACITY : unit.away() ? AWAY_OPACITY : 1;
        if (opacity < 1) {
            surface.setOpacity(opacity);
        }
        if (unit.isProjectile()) {
            ProjectileRenderer.draw(this, surface, state, visuals);
        } else if (!look.hasSprite() && box != null) {
            box.draw(surface, visuals.colorOf(unit), unit.attributes().containsKey(Unit.OPEN), size);
        } else {
            CharacterSheet.drawShadow(surface, x, y, size, shadow());
            frame(state, characters, visuals).ifPresent(frame -> frame.draw(surface));
        }
        if (opacity < 1) {
            surface.setOpacity(1);
        }
    }

    /** The current frame of its body. Empty while its art is not downloaded. */
    Optional<PlacedFrame> frame(RenderState state, CharacterSheet characters, GameVisuals visuals) {
        if (!look.hasSprite()) {
            long pose = unit.isMoving() ? (state.walkFrame(unit) + unit.id()) / FRAMES_PER_POSE : 0;
            return Optional.of(characters.place(
                    unit.look(), ScreenDirection.along(direction.getX(), direction.getY()), pose, x, y, size));
        }
        Optional<EffectRenderer.UnitAnimation> animation = visuals.effects.animationOf(unit.id(), state);
        Optional<AnimationClip> once = animation.flatMap(started ->
                look.clip(started.animation(), direction).filter(clip -> started.seconds() < clip.seconds()));
        // Offset the phase by the unit's id, so that a group of units does not animate in unison.
        double seconds = once.isPresent()
                ? animation.orElseThrow().seconds()
                : state.secondsSince(0) + unit.id() * PHASE_SECONDS;
        return once.or(() -> unit.isMoving() ? look.clip(GameData.SpriteSheet.WALK, direction) : Optional.empty())
                .or(() -> look.clip(GameData.SpriteSheet.STAND, direction))
                .map(clip -> clip.place(seconds, x, y + FOOT_OFFSET * size, size));
    }

    /** Whether a point hits the sprite. The margin makes small or moving units easier to click. */
    boolean covers(Point2D dot, double margin) {
        return Math.abs(dot.getX() - x) <= height / 2 + margin
                && dot.getY() >= y - height - margin
                && dot.getY() <= y + margin;
    }
}
