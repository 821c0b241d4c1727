package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.LabelRenderer;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.sprite.AnimationClip;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.game.GameData;
import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.TextAlignment;

/**
 * Tracks and draws the game's one-shot effects: their sprites, floating texts and the unit animations that they start.
 */
final class EffectRenderer {
    private static final int MAX_SHOWING = 500;
    private static final double TEXT_SECONDS = 1.1;
    /** The delay between floating texts that start on one unit at the same time. */
    private static final double TEXT_GAP_SECONDS = 0.3;

    private static final double TEXT_RISE = 46;
    private static final double FONT_SIZE = 15;
    /** How long a unit's last animation is remembered. */
    private static final double ANIMATION_MEMORY_SECONDS = 10;

    private final Deque<ActiveEffect> showing = new ArrayDeque<>();
    private final Map<Integer, ActiveEffect> animations = new HashMap<>();

    /** An animation of a unit's own sprite, and how long ago it began. */
    record UnitAnimation(String animation, double seconds) {}

    private record ActiveEffect(Unit unit, GameData.EffectKind effect, String text, long nanos, double textDelay) {}

    void add(Unit unit, GameData.EffectKind effect, String text, long nanos) {
        double delay = showing.stream()
                .filter(other -> other.unit().id() == unit.id() && !other.text().isEmpty())
                .mapToDouble(other -> other.textDelay() + TEXT_GAP_SECONDS - (nanos - other.nanos()) / 1e9)
                .reduce(0, Math::max);
        var next = new ActiveEffect(unit, effect, text, nanos, Math.min(delay, TEXT_SECONDS));
        if (showing.size() == MAX_SHOWING) {
            showing.removeFirst();
        }
        showing.add(next);
        if (!effect.animation().isEmpty()) {
            animations.values().removeIf(old -> (nanos - old.nanos()) / 1e9 > ANIMATION_MEMORY_SECONDS);
            animations.put(unit.id(), next);
        }
    }

    void clear() {
        showing.clear();
        animations.clear();
    }

    Optional<UnitAnimation> animationOf(int unitId, RenderState state) {
        return Optional.ofNullable(animations.get(unitId))
                .map(last -> new UnitAnimation(last.effect().animation(), ageOf(last, state)));
    }

    private static double ageOf(ActiveEffect active, RenderState state) {
        return Math.max(0, state.secondsSince(active.nanos()));
    }

    /** Drops expired effects, and draws those that lie under the units. */
    void drawGround(ShapeRenderer shapes, UnitRenderer units, GameAssets assets, RenderState state) {
        showing.removeIf(active -> ageOf(active, state)
                > Math.max(
                        TEXT_SECONDS + active.textDelay(),
                        assets.clip(active.effect().sprite(), GameData.SpriteSheet.STAND, Point2D.ZERO)
                                .map(clip -> secondsOf(active, clip))
                                .orElse(0.0)));
        showing.stream()
                .filter(active -> active.effect().at() == GameData.EffectAnchor.GROUND)
                .forEach(active -> drawSprite(active, shapes, units, assets, state));
    }

    void drawAbove(ShapeRenderer shapes, UnitRenderer units, GameAssets assets, RenderState state) {
        showing.stream()
                .filter(active -> active.effect().at() != GameData.EffectAnchor.GROUND)
                .forEach(active -> drawSprite(active, shapes, units, assets, state));
        showing.stream()
                .filter(active -> !active.text().isEmpty())
                .forEach(active -> drawText(active, shapes, units, state));
    }

    private static double secondsOf(ActiveEffect active, AnimationClip clip) {
        return active.effect().lasts().isZero()
                ? clip.seconds()
                : active.effect().lasts().toMillis() / 1e3;
    }

    /** An effect follows its unit, or stays where it began if the unit is no longer on screen. */
    private static UnitSprite spriteOf(ActiveEffect active, UnitRenderer units) {
        return units.find(active.unit().id())
                .orElseGet(() -> units.spriteOf(active.unit(), active.unit().position()));
    }

    private static void drawSprite(
            ActiveEffect active, ShapeRenderer shapes, UnitRenderer units, GameAssets assets, RenderState state) {
        UnitSprite sprite = spriteOf(active, units);
        double age = ageOf(active, state);
        assets.clip(active.effect().sprite(), GameData.SpriteSheet.STAND, sprite.direction())
                .filter(clip -> age < secondsOf(active, clip))
                .ifPresent(clip -> {
                    double size = units.spriteSize();
                    double half = clip.height() * size / 2;
                    double bottom = switch (active.effect().at()) {
                        case GROUND -> sprite.y() + half;
                        case FEET -> sprite.y() + UnitSprite.FOOT_OFFSET * size;
                        case BODY -> sprite.y() - sprite.height() / 2 + half;
                        case HEAD ->
                            units.headOf(sprite)
                                    - (sprite.unit().name().isEmpty()
                                            ? 0
                                            : LabelRenderer.HEIGHT
                                                    * shapes.viewport().density());
                    };
                    clip.draw(shapes.graphics(), age, sprite.x(), bottom, size);
                });
    }

    private static void drawText(ActiveEffect active, ShapeRenderer shapes, UnitRenderer units, RenderState state) {
        double risen = (ageOf(active, state) - active.textDelay()) / TEXT_SECONDS;
        if (risen < 0 || risen > 1) {
            return;
        }
        UnitSprite sprite = spriteOf(active, units);
        double density = shapes.viewport().density();
        double y = units.headOf(sprite) - (LabelRenderer.HEIGHT + TEXT_RISE * risen) * density;
        GraphicsContext graphics = shapes.graphics();
        graphics.setGlobalAlpha(Math.min(1, 3 * (1 - risen)));
        graphics.setFont(Font.font(null, FontWeight.BOLD, FONT_SIZE * density));
        graphics.setTextAlign(TextAlignment.CENTER);
        graphics.setTextBaseline(VPos.BOTTOM);
        graphics.setStroke(Palette.NIGHT);
        graphics.setLineWidth(3 * density);
        graphics.setLineJoin(StrokeLineJoin.ROUND);
        graphics.strokeText(active.text(), sprite.x(), y);
        graphics.setFill(GameAssets.color(active.effect().color(), Palette.TEXT));
        graphics.fillText(active.text(), sprite.x(), y);
        graphics.setGlobalAlpha(1);
    }
}
