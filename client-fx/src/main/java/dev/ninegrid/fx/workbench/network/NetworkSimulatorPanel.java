package dev.ninegrid.fx.workbench.network;

import static dev.ninegrid.fx.language.UiText.tr;
import static dev.ninegrid.fx.language.UiText.trAs;

import atlantafx.base.theme.Styles;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.NetworkConditions;
import dev.ninegrid.client.NetworkPreset;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.glossary.Term;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** Sets the sync mode, prediction and the simulated link. It shows the client's options, whoever changed them. */
public final class NetworkSimulatorPanel extends ToolPanel {
    private static final Duration STALL = Duration.ofSeconds(1);

    /** Bandwidth limits in kilobits a second, in ascending order. The last, 0, means no limit. */
    private static final List<Integer> CAPS = List.of(16, 32, 64, 128, 256, 512, 1_000, 2_000, 5_000, 20_000, 0);

    private final GameClient client;
    private final GridPane sliders = new GridPane();
    private final List<Consumer<ClientOptions>> displays = new ArrayList<>();
    private @Nullable ClientOptions shown;
    private boolean showing;

    public NetworkSimulatorPanel(GameClient client, Runnable knockBack) {
        super("simulator", WorkbenchTool.SIMULATOR);
        this.client = client;
        var presets = WorkbenchControls.row(preset("perfect", trAs("simulator", "Off"), NetworkConditions.PERFECT));
        for (NetworkPreset preset : NetworkPreset.values()) {
            presets.getChildren()
                    .add(preset(preset.name().toLowerCase(Locale.ROOT), titleOf(preset), preset.conditions()));
        }
        addSliders();
        var switches = new HBox(
                16,
                explain(
                        box("predict", tr("Predict"), ClientOptions::predicting, ClientOptions::withPredicting),
                        Glossary.PREDICTION),
                explain(
                        box(
                                "block-udp",
                                tr("Block UDP"),
                                options -> options.network().udpBlocked(),
                                (options, on) ->
                                        options.withNetwork(options.network().withUdpBlocked(on))),
                        Glossary.TRANSPORT));
        getChildren()
                .addAll(
                        WorkbenchControls.row(
                                explain(mode("sync-frames", tr("Frame sync"), SyncMode.FRAMES), Glossary.FRAME_SYNC),
                                explain(mode("sync-state", tr("State sync"), SyncMode.STATE), Glossary.STATE_SYNC)),
                        presets,
                        sliders,
                        switches,
                        WorkbenchControls.row(
                                explain(
                                        WorkbenchControls.button("stall", tr("Stall 1 s"), () -> client.stall(STALL)),
                                        Glossary.STALL),
                                explain(
                                        WorkbenchControls.button("knock", tr("Knock back"), knockBack),
                                        Glossary.KNOCKBACK),
                                WorkbenchControls.button("cut", tr("Cut the link"), client::cut)));
    }

    private static String titleOf(NetworkPreset preset) {
        return switch (preset) {
            case LAN -> tr("LAN");
            case WIFI -> preset.title();
            case MOBILE -> tr("Mobile");
            case OVERSEAS -> tr("Overseas");
        };
    }

    private void addSliders() {
        sliders.getStyleClass().add("sliders");
        addSlider(
                "latency",
                Glossary.LATENCY,
                1_000,
                10,
                NetworkConditions::latencyMs,
                link -> link.latencyMs() + " ms",
                (link, value) -> link.withLatency(value.intValue()));
        addSlider(
                "jitter",
                Glossary.JITTER,
                200,
                5,
                NetworkConditions::jitterMs,
                link -> "±" + link.jitterMs() + " ms",
                (link, value) -> link.withJitter(value.intValue()));
        addSlider(
                "loss",
                Glossary.LOSS,
                30,
                0.5,
                NetworkConditions::lossPercent,
                link -> link.lossPercent() + "%",
                NetworkConditions::withLoss);
        addSlider(
                "bursts",
                Glossary.LOSS_BURSTS,
                1_000,
                20,
                NetworkConditions::burstMs,
                link -> link.burstMs() == 0 ? trAs("simulator", "Off") : link.burstMs() + " ms",
                (link, value) -> link.withBursts(value.intValue()));
        addSlider(
                "bandwidth",
                Glossary.BANDWIDTH,
                CAPS.size() - 1,
                1,
                NetworkSimulatorPanel::capIndex,
                NetworkSimulatorPanel::capText,
                (link, value) -> link.withBandwidth(CAPS.get(value.intValue())));
    }

    private static double capIndex(NetworkConditions link) {
        return link.kilobits() == 0
                ? CAPS.size() - 1
                : (double) CAPS.stream()
                        .filter(cap -> cap != 0 && cap < link.kilobits())
                        .count();
    }

    static String capText(NetworkConditions link) {
        if (link.kilobits() == 0) {
            return tr("no cap");
        }
        return link.kilobits() % 1_000 == 0 ? link.kilobits() / 1_000 + " Mbit/s" : link.kilobits() + " kbit/s";
    }

    @Override
    public void update(RenderState state) {
        ClientOptions options = client.options();
        if (!options.equals(shown)) {
            shown = options;
            showing = true;
            displays.forEach(display -> display.accept(options));
            showing = false;
        }
    }

    private void change(UnaryOperator<ClientOptions> change) {
        if (!showing) {
            client.configure(change.apply(client.options()));
            // A toggle that was on has just switched itself off, even if nothing has changed.
            shown = null;
        }
    }

    private void addSlider(
            String id,
            Term term,
            double most,
            double step,
            ToDoubleFunction<NetworkConditions> value,
            Function<NetworkConditions, String> text,
            BiFunction<NetworkConditions, Double, NetworkConditions> set) {
        var slider = new Slider(0, most, 0);
        slider.setId(id);
        slider.setBlockIncrement(step);
        slider.getStyleClass().add(Styles.SMALL);
        slider.valueProperty()
                .addListener((property, was, now) -> change(options ->
                        options.withNetwork(set.apply(options.network(), Math.rint(now.doubleValue() / step) * step))));
        var caption = explain(new Label(tr(term.name())), term);
        caption.setLabelFor(slider);
        caption.getStyleClass().add("muted");
        var figure = new Label();
        figure.getStyleClass().add("figure");
        GridPane.setHgrow(slider, Priority.ALWAYS);
        sliders.addRow(sliders.getRowCount(), caption, slider, figure);
        displays.add(options -> {
            slider.setValue(value.applyAsDouble(options.network()));
            figure.setText(text.apply(options.network()));
        });
    }

    private ButtonBase mode(String id, String text, SyncMode mode) {
        return toggle(id, text, options -> options.withSync(mode));
    }

    private ButtonBase preset(String id, String text, NetworkConditions link) {
        return toggle(
                id,
                text,
                options -> options.withNetwork(
                        link.withUdpBlocked(options.network().udpBlocked())));
    }

    /** A toggle that is selected whenever choosing it would change nothing. */
    private ButtonBase toggle(String id, String text, UnaryOperator<ClientOptions> choice) {
        var toggle = new ToggleButton(text);
        displays.add(options -> toggle.setSelected(choice.apply(options).equals(options)));
        return WorkbenchControls.action(toggle, id, () -> change(choice));
    }

    private ButtonBase box(
            String id,
            String text,
            Predicate<ClientOptions> isOn,
            BiFunction<ClientOptions, Boolean, ClientOptions> set) {
        var box = new CheckBox(text);
        displays.add(options -> box.setSelected(isOn.test(options)));
        return WorkbenchControls.action(box, id, () -> change(options -> set.apply(options, box.isSelected())));
    }
}
