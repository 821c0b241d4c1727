package dev.ninegrid.fx.view;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.Area;
import dev.ninegrid.fx.draw.CharacterSheet;
import dev.ninegrid.fx.draw.CharacterSheet.Heading;
import dev.ninegrid.fx.draw.Clip;
import dev.ninegrid.fx.draw.Cover;
import dev.ninegrid.fx.draw.Lens;
import dev.ninegrid.fx.draw.Stamp;
import dev.ninegrid.fx.draw.Wardrobe;
import dev.ninegrid.game.GameData;
import dev.ninegrid.map.Projection;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;

/**
 * One unit on screen, with its feet at a dot.
 *
 * @param sprite empty for a character
 * @param size dots to a pixel of its picture
 * @param height from its feet to its top, in dots
 * @param way its facing, as a direction on screen
 */
record Figure(Unit unit, String sprite, double x, double y, double depth, double size, double height, Point2D way) {
    /** A sprite's feet are this far above its frame's lower edge, in its pixels. */
    static final int SOLE = 2;

    private static final int FRAMES_PER_POSE = 3;
    private static final double AWAY_OPACITY = 0.45;
    private static final double PHASE_SECONDS = 0.37;

    /** The size is that of a character. */
    static Figure of(Unit unit, Position place, View view, Lens lens, Wardrobe wardrobe, double size) {
        GameData.Kind kind = wardrobe.data().kind(unit.kind());
        String sprite = kind.spritesWhen().entrySet().stream()
                .filter(when -> wardrobe.game()
                        .attribute(view, unit, when.getKey())
                        .filter(Boolean.TRUE::equals)
                        .isPresent())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(kind.sprite());
        double scale = sprite.isEmpty() ? size : spriteSize(size, wardrobe);
        double height =
                scale * (sprite.isEmpty() ? CharacterSheet.STATURE : Math.max(SOLE, wardrobe.statureOf(sprite) - SOLE));
        return new Figure(
                unit,
                sprite,
                lens.x(place),
                lens.y(place),
                lens.projection().pixelY(place),
                scale,
                height,
                wayOf(lens.projection(), unit.facing()));
    }

    static double spriteSize(double characterSize, Wardrobe wardrobe) {
        return characterSize * CharacterSheet.TILE / wardrobe.data().pixelsPerTile();
    }

    /** East is not to the right on every map, so the facing is projected. */
    private static Point2D wayOf(Projection projection, int facing) {
        var origin = new Position(0, 0);
        var ahead = Position.ofTiles(Math.cos(Math.toRadians(facing)), Math.sin(Math.toRadians(facing)));
        return new Point2D(
                projection.pixelX(ahead) - projection.pixelX(origin),
                projection.pixelY(ahead) - projection.pixelY(origin));
    }

    /** Takes its place behind what is in the cover, and returns how to draw what shows of it. */
    Consumer<GraphicsContext> placeBehind(Cover cover, Moment moment, CharacterSheet characters, GameLook look) {
        Optional<Stamp> stamp = sprite.isEmpty() && !unit.away()
                ? characters.stamp(unit.look(), heading(), pose(moment), x, y, size)
                : Optional.empty();
        if (stamp.isEmpty()) {
            return graphics -> drawWhole(graphics, moment, characters, look);
        }
        Area seen = cover.addBehind(stamp.get());
        return graphics -> stamp.get().draw(graphics, seen);
    }

    private void drawWhole(GraphicsContext graphics, Moment moment, CharacterSheet characters, GameLook look) {
        graphics.setGlobalAlpha(unit.away() ? AWAY_OPACITY : 1);
        if (sprite.isEmpty()) {
            characters.draw(graphics, unit.look(), heading(), pose(moment), x, y, size);
        } else {
            drawSprite(graphics, moment, look);
        }
        graphics.setGlobalAlpha(1);
    }

    private Heading heading() {
        return Heading.along(way.getX(), way.getY());
    }

    private long pose(Moment moment) {
        return unit.isMoving() ? (moment.strideFrame(unit) + unit.id()) / FRAMES_PER_POSE : 0;
    }

    private void drawSprite(GraphicsContext graphics, Moment moment, GameLook look) {
        Wardrobe wardrobe = look.wardrobe();
        CharacterSheet.drawShadow(
                graphics,
                x,
                y,
                size,
                Objects.requireNonNull(wardrobe.data().sprites().get(sprite)).shadow());
        Optional<Effects.Gesture> gesture = look.effects.gestureOf(unit.id(), moment);
        Optional<Clip> once = gesture.flatMap(
                made -> wardrobe.clip(sprite, made.animation(), way).filter(clip -> made.seconds() < clip.seconds()));
        // Out of step by its number, or a den would bob as one.
        double seconds =
                once.isPresent() ? gesture.orElseThrow().seconds() : moment.secondsSince(0) + unit.id() * PHASE_SECONDS;
        once.or(() -> unit.isMoving() ? wardrobe.clip(sprite, GameData.Sprite.WALK, way) : Optional.empty())
                .or(() -> wardrobe.clip(sprite, GameData.Sprite.STAND, way))
                .ifPresent(clip -> clip.draw(graphics, seconds, x, y + SOLE * size, size));
    }

    /** With some room round it, since it may be small and moving. */
    boolean covers(Point2D dot, double margin) {
        return Math.abs(dot.getX() - x) <= height / 2 + margin
                && dot.getY() >= y - height - margin
                && dot.getY() <= y + margin;
    }
}
