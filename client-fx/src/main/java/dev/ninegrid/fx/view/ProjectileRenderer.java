package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.sprite.CharacterSheet;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.game.GameData;
import java.util.Objects;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** Draws a projectile above its shadow, turned the way that it flies. A sprite's art points to the right. */
final class ProjectileRenderer {
    /** How far above the ground its middle is, in pixels of a built-in character. */
    static final int ALTITUDE = CharacterSheet.TILE / 2;

    private static final Point2D RIGHT = new Point2D(1, 0);

    // The dart that stands in for a sprite, in pixels of a built-in character.
    private static final int DART_SHADOW = 4;
    private static final double[] DART_X = {6, 1, 1, -6, -6, 1, 1};
    private static final double[] DART_Y = {0, 2, 0.6, 0.6, -0.6, -0.6, -2};

    private ProjectileRenderer() {}

    static void draw(UnitSprite projectile, GraphicsContext graphics, RenderState state, GameVisuals visuals) {
        GameAssets assets = visuals.assets();
        String sprite = projectile.sprite();
        double size = projectile.size();
        int shadow = sprite.isEmpty()
                ? DART_SHADOW
                : Objects.requireNonNull(assets.data().sprites().get(sprite)).shadow();
        CharacterSheet.drawShadow(graphics, projectile.x(), projectile.y(), size, shadow);
        graphics.save();
        graphics.translate(projectile.x(), projectile.y() - projectile.height() / 2);
        graphics.rotate(Math.toDegrees(
                Math.atan2(projectile.direction().getY(), projectile.direction().getX())));
        if (sprite.isEmpty()) {
            drawDart(graphics, size, visuals.colorOf(projectile.unit()));
        } else {
            assets.clip(sprite, GameData.SpriteSheet.WALK, RIGHT)
                    .or(() -> assets.clip(sprite, GameData.SpriteSheet.STAND, RIGHT))
                    .ifPresent(clip -> clip.draw(graphics, state.secondsSince(0), 0, clip.height() * size / 2, size));
        }
        graphics.restore();
    }

    private static void drawDart(GraphicsContext graphics, double size, Color color) {
        graphics.scale(size, size);
        graphics.setStroke(Palette.NIGHT);
        graphics.setLineWidth(1);
        graphics.strokePolygon(DART_X, DART_Y, DART_X.length);
        graphics.setFill(color);
        graphics.fillPolygon(DART_X, DART_Y, DART_X.length);
    }
}
