package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.Surface;
import dev.ninegrid.fx.sprite.CharacterSheet;
import dev.ninegrid.fx.sprite.UnitLook;
import dev.ninegrid.game.GameData;
import java.util.Arrays;
import javafx.geometry.Point2D;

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

    static void draw(UnitSprite projectile, Surface surface, RenderState state, GameVisuals visuals) {
        UnitLook look = projectile.look();
        double size = projectile.size();
        double x = projectile.x();
        double y = projectile.y() - projectile.height() / 2;
        double angle =
                Math.atan2(projectile.direction().getY(), projectile.direction().getX());
        CharacterSheet.drawShadow(surface, x, projectile.y(), size, look.hasSprite() ? look.shadow() : DART_SHADOW);
        if (!look.hasSprite()) {
            double cos = size * Math.cos(angle);
            double sin = size * Math.sin(angle);
            double[] xs = new double[DART_X.length];
            double[] ys = new double[DART_X.length];
            Arrays.setAll(xs, i -> x + cos * DART_X[i] - sin * DART_Y[i]);
            Arrays.setAll(ys, i -> y + sin * DART_X[i] + cos * DART_Y[i]);
            surface.strokePolygon(xs, ys, Palette.NIGHT, size);
            surface.fillPolygon(xs, ys, visuals.colorOf(projectile.unit()));
        } else {
            look.clip(GameData.SpriteSheet.WALK, RIGHT)
                    .or(() -> look.clip(GameData.SpriteSheet.STAND, RIGHT))
                    .ifPresent(clip -> surface.drawRotated(clip.at(state.secondsSince(0)), x, y, size, angle));
        }
    }
}
