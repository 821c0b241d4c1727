package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.Surface;
import dev.ninegrid.fx.sprite.AnimationClip;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.game.GameData;
import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;

/**
 * Tracks and draws the game's one-shot effects: their sprites, floating texts and the unit animations that they start.
 */
final class EffectRenderer {
    private static final int MAX_SHOWING = 500;
    /** How long a unit's last animation is remembered. */
    private static final double ANIMATION_MEMORY_SECONDS = 10;

    private final FloatingTexts texts = new FloatingTexts();
    private final Deque<ActiveEffect> showing = new ArrayDeque<>();
    private final Map<Integer, ActiveEffect> animations = new HashMap<>();

    /** An animation of a unit's own sprite, and how long ago it began. */
    record UnitAnimation(String animation, double seconds) {}

    private record ActiveEffect(Unit unit, GameData.EffectKind effect, long nanos) {}

    void add(Unit unit, GameData.EffectKind effect, String text, long nanos) {
        if (!text.isEmpty()) {
            texts.add(unit, text, FloatingTexts.widthOf(text), GameAssets.color(effect.color(), Palette.TEXT), nanos);
        }
        var next = new ActiveEffect(unit, effect, nanos);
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
        texts.clear();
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
    void drawGround(Surface surface, UnitRenderer units, GameAssets assets, NameplateRenderer nameplates) {
        showing.removeIf(active -> ageOf(active, units.state())
                >= assets.clip(active.effect().sprite(), GameData.SpriteSheet.STAND, Point2D.ZERO)
                        .map(clip -> secondsOf(active, clip))
                        .orElse(0.0));
        showing.stream()
                .filter(active -> active.effect().at() == GameData.EffectAnchor.GROUND)
                .forEach(active -> drawSprite(active, surface, units, assets, nameplates));
    }

    void drawAbove(Surface surface, UnitRenderer units, GameAssets assets, NameplateRenderer nameplates) {
        showing.stream()
                .filter(active -> active.effect().at() != GameData.EffectAnchor.GROUND)
                .forEach(active -> drawSprite(active, surface, units, assets, nameplates));
    }

    void drawTexts(GraphicsContext graphics, UnitRenderer units, NameplateRenderer nameplates) {
        double density = units.viewport().density();
        List<FloatingTexts.PlacedText> placed = texts.layOut(units.state().nanos(), density, unit -> {
            UnitSprite sprite = units.currentOrLast(unit);
            return new Point2D(sprite.x(), nameplates.topOf(sprite, density));
        });
        FloatingTexts.draw(graphics, placed, density);
    }

    private static double secondsOf(ActiveEffect active, AnimationClip clip) {
        return active.effect().lasts().isZero()
                ? clip.seconds()
                : active.effect().lasts().toMillis() / 1e3;
    }

    private static void drawSprite(
            ActiveEffect active, Surface surface, UnitRenderer units, GameAssets assets, NameplateRenderer nameplates) {
        UnitSprite sprite = units.currentOrLast(active.unit());
        assets.clip(active.effect().sprite(), GameData.SpriteSheet.STAND, sprite.direction())
                .ifPresent(clip -> {
                    double size = units.spriteSize();
                    double half = clip.height() * size / 2;
                    double bottom = switch (active.effect().at()) {
                        case GROUND -> sprite.y() + half;
                        case FEET -> sprite.y() + UnitSprite.FOOT_OFFSET * size;
                        case BODY -> sprite.y() - sprite.height() / 2 + half;
                        case HEAD -> nameplates.topOf(sprite, units.viewport().density());
                    };
                    clip.place(ageOf(active, units.state()), sprite.x(), bottom, size)
                            .draw(surface);
                });
    }
}
