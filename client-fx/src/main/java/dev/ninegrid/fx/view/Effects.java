package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.Clip;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.draw.Tags;
import dev.ninegrid.fx.draw.Wardrobe;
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
final class Effects {
    private static final int MAX_SHOWING = 500;
    private static final double TEXT_SECONDS = 1.1;
    /** Texts of one unit that come together rise one after the other. */
    private static final double TEXT_GAP_SECONDS = 0.3;

    private static final double TEXT_RISE = 46;
    private static final double FONT_SIZE = 15;
    /** No animation is asked about for longer. */
    private static final double GESTURE_SECONDS = 10;

    private final Deque<Showing> showing = new ArrayDeque<>();
    private final Map<Integer, Showing> gestures = new HashMap<>();

    /** An animation of a unit's own sprite, and how long ago it began. */
    record Gesture(String animation, double seconds) {}

    private record Showing(Unit unit, GameData.Effect effect, String text, long nanos, double textDelay) {}

    void add(Unit unit, GameData.Effect effect, String text, long nanos) {
        double delay = showing.stream()
                .filter(other -> other.unit().id() == unit.id() && !other.text().isEmpty())
                .mapToDouble(other -> other.textDelay() + TEXT_GAP_SECONDS - (nanos - other.nanos()) / 1e9)
                .reduce(0, Math::max);
        var next = new Showing(unit, effect, text, nanos, Math.min(delay, TEXT_SECONDS));
        if (showing.size() == MAX_SHOWING) {
            showing.removeFirst();
        }
        showing.add(next);
        if (!effect.animation().isEmpty()) {
            gestures.values().removeIf(old -> (nanos - old.nanos()) / 1e9 > GESTURE_SECONDS);
            gestures.put(unit.id(), next);
        }
    }

    void clear() {
        showing.clear();
        gestures.clear();
    }

    Optional<Gesture> gestureOf(int unitId, Moment moment) {
        return Optional.ofNullable(gestures.get(unitId))
                .map(last -> new Gesture(last.effect().animation(), ageOf(last, moment)));
    }

    private static double ageOf(Showing one, Moment moment) {
        return Math.max(0, moment.secondsSince(one.nanos()));
    }

    /** Those that lie under the units. */
    void drawGround(Pen pen, Crowd crowd, Wardrobe wardrobe, Moment moment) {
        showing.removeIf(one -> ageOf(one, moment)
                > Math.max(
                        TEXT_SECONDS + one.textDelay(),
                        wardrobe.clip(one.effect().sprite(), GameData.Sprite.STAND, Point2D.ZERO)
                                .map(clip -> secondsOf(one, clip))
                                .orElse(0.0)));
        showing.stream()
                .filter(one -> one.effect().at() == GameData.Spot.GROUND)
                .forEach(one -> drawSprite(one, pen, crowd, wardrobe, moment));
    }

    void drawAbove(Pen pen, Crowd crowd, Wardrobe wardrobe, Moment moment) {
        showing.stream()
                .filter(one -> one.effect().at() != GameData.Spot.GROUND)
                .forEach(one -> drawSprite(one, pen, crowd, wardrobe, moment));
        showing.stream().filter(one -> !one.text().isEmpty()).forEach(one -> drawText(one, pen, crowd, moment));
    }

    private static double secondsOf(Showing one, Clip clip) {
        return one.effect().lasts().isZero()
                ? clip.seconds()
                : one.effect().lasts().toMillis() / 1e3;
    }

    /** It follows its unit, and stays where it began if that has gone. */
    private static Figure figureOf(Showing one, Crowd crowd) {
        return crowd.find(one.unit().id())
                .orElseGet(() -> crowd.figureOf(one.unit(), one.unit().position()));
    }

    private static void drawSprite(Showing one, Pen pen, Crowd crowd, Wardrobe wardrobe, Moment moment) {
        Figure figure = figureOf(one, crowd);
        double age = ageOf(one, moment);
        wardrobe.clip(one.effect().sprite(), GameData.Sprite.STAND, figure.way())
                .filter(clip -> age < secondsOf(one, clip))
                .ifPresent(clip -> {
                    double size = crowd.spriteSize();
                    double half = clip.height() * size / 2;
                    double bottom = switch (one.effect().at()) {
                        case GROUND -> figure.y() + half;
                        case FEET -> figure.y() + Figure.SOLE * size;
                        case BODY -> figure.y() - figure.height() / 2 + half;
                        case HEAD ->
                            crowd.headOf(figure)
                                    - (figure.unit().name().isEmpty()
                                            ? 0
                                            : Tags.HEIGHT * pen.lens().density());
                    };
                    clip.draw(pen.graphics(), age, figure.x(), bottom, size);
                });
    }

    private static void drawText(Showing one, Pen pen, Crowd crowd, Moment moment) {
        double risen = (ageOf(one, moment) - one.textDelay()) / TEXT_SECONDS;
        if (risen < 0 || risen > 1) {
            return;
        }
        Figure figure = figureOf(one, crowd);
        double density = pen.lens().density();
        double y = crowd.headOf(figure) - (Tags.HEIGHT + TEXT_RISE * risen) * density;
        GraphicsContext graphics = pen.graphics();
        graphics.setGlobalAlpha(Math.min(1, 3 * (1 - risen)));
        graphics.setFont(Font.font(null, FontWeight.BOLD, FONT_SIZE * density));
        graphics.setTextAlign(TextAlignment.CENTER);
        graphics.setTextBaseline(VPos.BOTTOM);
        graphics.setStroke(Palette.NIGHT);
        graphics.setLineWidth(3 * density);
        graphics.setLineJoin(StrokeLineJoin.ROUND);
        graphics.strokeText(one.text(), figure.x(), y);
        graphics.setFill(Wardrobe.color(one.effect().color(), Palette.TEXT));
        graphics.fillText(one.text(), figure.x(), y);
        graphics.setGlobalAlpha(1);
    }
}
