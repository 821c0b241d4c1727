package dev.ninegrid.fx.hud;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.sprite.StatBar;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The name and first bar of the nearest boss, while the player is close to one. */
public final class BossBar extends VBox implements HudPanel {
    private static final int SHOW_WITHIN = 12 * Position.PER_TILE;

    /** The boss on show counts as this much nearer, so that the bar does not flicker at the limit or between two. */
    private static final int HYSTERESIS = 3 * Position.PER_TILE;

    private final Label name = new Label();
    private long searchedFrame = -1;
    private Optional<Unit> boss = Optional.empty();
    private List<StatBar> shownBars = List.of();

    public BossBar() {
        setId("boss-bar");
        UiControls.floatOverMap(this, "tracker");
        setMouseTransparent(true);
        setVisible(false);
        name.getStyleClass().add("heading");
    }

    @Override
    public void update(GameAssets assets, View view) {
        if (view.frame() == searchedFrame) {
            return;
        }
        searchedFrame = view.frame();
        boss = view.units().stream()
                .filter(unit -> assets.data().kind(unit.kind()).boss() && distanceTo(unit, view) <= SHOW_WITHIN)
                .min(Comparator.comparingInt(unit -> distanceTo(unit, view)));
        List<StatBar> bars =
                boss.map(unit -> StatBar.allOf(assets.game(), view, unit)).orElse(List.of());
        boss.ifPresent(unit -> name.setText(
                unit.name().isEmpty()
                        ? assets.translator().name(unit.kind())
                        : assets.translator().nameOf(unit)));
        if (!bars.isEmpty() && !bars.equals(shownBars)) {
            getChildren().setAll(name, new StatBarView("", bars.get(0)));
        }
        shownBars = bars;
        setVisible(!bars.isEmpty());
    }

    private int distanceTo(Unit unit, View view) {
        boolean onShow = boss.isPresent() && boss.get().id() == unit.id();
        return unit.position().distanceTo(view.self().position()) - (onShow ? HYSTERESIS : 0);
    }
}
