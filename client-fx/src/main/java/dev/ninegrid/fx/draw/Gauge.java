package dev.ninegrid.fx.draw;

import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.View;
import dev.ninegrid.game.GameData;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javafx.scene.paint.Color;

/** One of a unit's bars, as it stands. */
public record Gauge(String title, double value, double max, Color color) {
    /** Those whose attributes this player may know. */
    public static List<Gauge> allOf(GameInfo game, View view, Unit unit) {
        var gauges = new ArrayList<Gauge>();
        for (String name : game.data().kind(unit.kind()).bars()) {
            GameData.Bar bar = Objects.requireNonNull(game.data().bars().get(name));
            if (game.attribute(view, unit, name).orElse(null) instanceof Number value) {
                double max = game.attribute(view, unit, bar.maxAttribute()).orElse(null) instanceof Number full
                        ? full.doubleValue()
                        : bar.max();
                gauges.add(
                        new Gauge(bar.title(), value.doubleValue(), max, Wardrobe.color(bar.color(), Palette.GREEN)));
            }
        }
        return gauges;
    }

    public double share() {
        return max <= 0 ? 0 : Math.max(0, Math.min(1, value / max));
    }
}
