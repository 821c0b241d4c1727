package dev.ninegrid.fx.workbench.network;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.NetworkConditions;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.hud.HudPanel;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.fx.workbench.chart.AxisScale;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import java.util.ArrayList;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/**
 * Shows over the map for as long as the network is simulated, and turns that off. The simulation outlasts its panel,
 * and would otherwise be mistaken for real lag.
 */
public final class SimulatorBadge extends StackPane implements HudPanel {
    private final GameClient client;
    private final Label title = new Label();
    private final Label conditions = new Label();
    private final Button off;

    public SimulatorBadge(GameClient client) {
        this.client = client;
        setId("simulator-badge");
        WorkbenchControls.style(this);
        off = UiControls.button(
                "simulator-off", "", () -> client.configure(client.options().withNetwork(NetworkConditions.PERFECT)));
        off.setMinWidth(USE_PREF_SIZE);
        title.getStyleClass().add("badge-title");
        conditions.setWrapText(true);
        var badge = new HBox(new VBox(title, conditions), off);
        badge.getStyleClass().add("badge");
        badge.setAlignment(Pos.CENTER);
        badge.setMaxWidth(USE_PREF_SIZE);
        badge.setMaxHeight(USE_PREF_SIZE);
        badge.setCache(true);
        getChildren().add(badge);
        setPickOnBounds(false);
        setVisible(false);
    }

    @Override
    public void update(GameAssets assets, View view) {
        NetworkConditions link = client.options().network();
        String text = link.equals(NetworkConditions.PERFECT) ? "" : describe(link);
        setVisible(!text.isEmpty());
        if (isVisible()) {
            title.setText(tr("Simulated network"));
            conditions.setText(text);
            off.setText(tr("Turn off"));
        }
    }

    /** Empty if the link is unchanged, as it is with a burst length but no loss. */
    private static String describe(NetworkConditions link) {
        var parts = new ArrayList<String>();
        if (link.latencyMs() > 0 || link.jitterMs() > 0) {
            parts.add(link.latencyMs() + (link.jitterMs() > 0 ? " ±" + link.jitterMs() : "") + " ms");
        }
        if (link.lossPercent() > 0) {
            parts.add(tr("%s%% loss", AxisScale.format(link.lossPercent())));
        }
        if (link.kilobits() > 0) {
            parts.add(NetworkSimulatorPanel.capText(link));
        }
        if (link.udpBlocked()) {
            parts.add(tr("no UDP"));
        }
        return String.join(" · ", parts);
    }
}
