package dev.ninegrid.fx.sprite;

import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.game.GameData;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.paint.Color;

/** The current value of one of a unit's bars, such as health. */
public record StatBar(String title, double value, double max, Color color) {
    /** The bars of a unit whose attributes are visible to this player. */
    public static List<StatBar> allOf(GameInfo game, View view, Unit unit) {
        return allOf(game.data(), game.data().kind(unit.kind()), name -> game.attribute(view, unit, name));
    }

    /** The bars of a kind for which there are values. */
    public static List<StatBar> allOf(
            GameData data, GameData.UnitKind kind, Function<String, Optional<Object>> attribute) {
        var statBars = new ArrayList<StatBar>();
        for (String name : kind.bars()) {
            GameData.Bar bar = Objects.requireNonNull(data.bars().get(name));
            if (attribute.apply(name).orElse(null) instanceof Number value) {
                double max = attribute.apply(bar.maxAttribute()).orElse(null) instanceof Number full
                        ? full.doubleValue()
                        : bar.max();
                statBars.add(new StatBar(
                        bar.title(), value.doubleValue(), max, GameAssets.color(bar.color(), Palette.GREEN)));
            }
        }
        return statBars;
    }

    public double fraction() {
        return max <= 0 ? 0 : Math.max(0, Math.min(1, value / max));
    }
}
