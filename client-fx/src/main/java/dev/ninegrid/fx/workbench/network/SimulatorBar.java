package dev.ninegrid.fx.workbench.network;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.NetworkConditions;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.fx.workbench.chart.AxisScale;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import java.util.ArrayList;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/**
 * Shows under the map for as long as the network is simulated, and turns that off. The simulation outlasts its panel,
 * and would otherwise be mistaken for real lag.
 */
public final class SimulatorBar extends HBox {
    private final GameClient client;
    private final Label title = new Label();
    private final Label conditions = new Label();
    private final Button off;

    public SimulatorBar(GameClient client) {
        this.client = client;
        setId("simulator-bar");
        WorkbenchControls.style(this);
        off = UiControls.button(
                "simulator-off", "", () -> client.configure(client.options().withNetwork(NetworkConditions.PERFECT)));
        off.setMinWidth(USE_PREF_SIZE);
        title.getStyleClass().add("heading");
        title.setMinWidth(USE_PREF_SIZE);
        conditions.setWrapText(true);
        conditions.setMaxWidth(Double.MAX_VALUE);
        setHgrow(conditions, Priority.ALWAYS);
        getChildren().addAll(title, conditions, off);
        managedProperty().bind(visibleProperty());
        setVisible(false);
    }

    /** Call in each render pass. */
    public void update() {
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
