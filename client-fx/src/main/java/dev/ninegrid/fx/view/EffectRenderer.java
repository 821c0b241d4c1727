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

/** The one-shot events that are still showing: their sprites, their floating texts, and the animations that they start. */
final class EffectRenderer {
    private static final int MAX_SHOWING = 500;
    private static final double TEXT_SECONDS = 1.1;
    /** Texts of one unit that come together rise one after the other. */
    private static final double TEXT_GAP_SECONDS = 0.3;

    private static final double TEXT_RISE = 46;
    private static final double FONT_SIZE = 15;
    /** No animation is asked about for longer. */
    private static final double GESTURE_SECONDS = 10;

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
            animations.values().removeIf(old -> (nanos - old.nanos()) / 1e9 > GESTURE_SECONDS);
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

    private static double ageOf(ActiveEffect one, RenderState state) {
        return Math.max(0, state.secondsSince(one.nanos()));
    }

    /** Those that lie under the units. */
    void drawGround(ShapeRenderer shapes, UnitRenderer units, GameAssets assets, RenderState state) {
        showing.removeIf(one -> ageOf(one, state)
                > Math.max(
                        TEXT_SECONDS + one.textDelay(),
                        assets.clip(one.effect().sprite(), GameData.SpriteSheet.STAND, Point2D.ZERO)
                                .map(clip -> secondsOf(one, clip))
                                .orElse(0.0)));
        showing.stream()
                .filter(one -> one.effect().at() == GameData.EffectAnchor.GROUND)
                .forEach(one -> drawSprite(one, shapes, units, assets, state));
    }

    void drawAbove(ShapeRenderer shapes, UnitRenderer units, GameAssets assets, RenderState state) {
        showing.stream()
                .filter(one -> one.effect().at() != GameData.EffectAnchor.GROUND)
                .forEach(one -> drawSprite(one, shapes, units, assets, state));
        showing.stream().filter(one -> !one.text().isEmpty()).forEach(one -> drawText(one, shapes, units, state));
    }

    private static double secondsOf(ActiveEffect one, AnimationClip clip) {
        return one.effect().lasts().isZero()
                ? clip.seconds()
                : one.effect().lasts().toMillis() / 1e3;
    }

    /** It follows its unit, and stays where it began if that has gone. */
    private static UnitSprite figureOf(ActiveEffect one, UnitRenderer units) {
        return units.find(one.unit().id())
                .orElseGet(() -> units.figureOf(one.unit(), one.unit().position()));
    }

    private static void drawSprite(
            ActiveEffect one, ShapeRenderer shapes, UnitRenderer units, GameAssets assets, RenderState state) {
        UnitSprite figure = figureOf(one, units);
        double age = ageOf(one, state);
        assets.clip(one.effect().sprite(), GameData.SpriteSheet.STAND, figure.direction())
                .filter(clip -> age < secondsOf(one, clip))
                .ifPresent(clip -> {
                    double size = units.spriteSize();
                    double half = clip.height() * size / 2;
                    double bottom = switch (one.effect().at()) {
                        case GROUND -> figure.y() + half;
                        case FEET -> figure.y() + UnitSprite.FOOT_OFFSET * size;
                        case BODY -> figure.y() - figure.height() / 2 + half;
                        case HEAD ->
                            units.headOf(figure)
                                    - (figure.unit().name().isEmpty()
                                            ? 0
                                            : LabelRenderer.HEIGHT
                                                    * shapes.viewport().density());
                    };
                    clip.draw(shapes.graphics(), age, figure.x(), bottom, size);
                });
    }

    private static void drawText(ActiveEffect one, ShapeRenderer shapes, UnitRenderer units, RenderState state) {
        double risen = (ageOf(one, state) - one.textDelay()) / TEXT_SECONDS;
        if (risen < 0 || risen > 1) {
            return;
        }
        UnitSprite figure = figureOf(one, units);
        double density = shapes.viewport().density();
        double y = units.headOf(figure) - (LabelRenderer.HEIGHT + TEXT_RISE * risen) * density;
        GraphicsContext graphics = shapes.graphics();
        graphics.setGlobalAlpha(Math.min(1, 3 * (1 - risen)));
        graphics.setFont(Font.font(null, FontWeight.BOLD, FONT_SIZE * density));
        graphics.setTextAlign(TextAlignment.CENTER);
        graphics.setTextBaseline(VPos.BOTTOM);
        graphics.setStroke(Palette.NIGHT);
        graphics.setLineWidth(3 * density);
        graphics.setLineJoin(StrokeLineJoin.ROUND);
        graphics.strokeText(one.text(), figure.x(), y);
        graphics.setFill(GameAssets.color(one.effect().color(), Palette.TEXT));
        graphics.fillText(one.text(), figure.x(), y);
        graphics.setGlobalAlpha(1);
    }
}
