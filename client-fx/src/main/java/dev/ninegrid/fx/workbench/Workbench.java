package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.View;
import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.fx.draw.MapOverlay;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.settings.WorkbenchLayout;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.fx.workbench.inspect.DiagnosticsPanel;
import dev.ninegrid.fx.workbench.inspect.FrameListPanel;
import dev.ninegrid.fx.workbench.inspect.UnitInspectorPanel;
import dev.ninegrid.fx.workbench.inspect.ValueHistoryPanel;
import dev.ninegrid.fx.workbench.network.ComparePanel;
import dev.ninegrid.fx.workbench.network.FrameQueuePanel;
import dev.ninegrid.fx.workbench.network.NetworkPanel;
import dev.ninegrid.fx.workbench.network.NetworkSimulatorPanel;
import dev.ninegrid.fx.workbench.network.StallTrigger;
import dev.ninegrid.fx.workbench.overlay.AoiOverlay;
import dev.ninegrid.fx.workbench.overlay.NavMeshOverlay;
import dev.ninegrid.fx.workbench.replay.RecordingPanel;
import dev.ninegrid.fx.workbench.replay.ReplayExportPanel;
import dev.ninegrid.fx.workbench.replay.ReplayTimeline;
import dev.ninegrid.fx.workbench.tool.ToolContext;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.tour.GuidedTour;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.fx.workbench.zone.ServerTimingPanel;
import dev.ninegrid.fx.workbench.zone.ZoneControlPanel;
import dev.ninegrid.fx.workbench.zone.ZoneOverviewPanel;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * Creates the debugging tools and switches them on and off. A tool that is disabled, or in a closed dock, does no work
 * and requests nothing from the server.
 */
public final class Workbench {
    public static final KeyCode KEY = KeyCode.F12;
    public static final KeyCode SAVE_KEY = KeyCode.F9;

    private static final long REVEAL_NANOS = Duration.ofMillis(600).toNanos();

    /** What the workbench needs from its window. */
    public interface WorkbenchHost {
        /** False in a shipped game, whose players cannot open the dock. They can still save the journal. */
        boolean offersWorkbench();

        WorkbenchLayout layout();

        void remember(WorkbenchLayout layout);

        /** The folder for new recordings, which need not exist yet. */
        Path recordings();

        void openReplay(Path file);
    }

    private final ToolContext context;
    private final ReportSubscription subscription;
    private final MapView mapView;
    private final WorkbenchHost host;
    private final Map<WorkbenchTool, ToolPanel> panels = new EnumMap<>(WorkbenchTool.class);
    private final Set<WorkbenchTool> enabled = EnumSet.noneOf(WorkbenchTool.class);
    private final BooleanProperty comparing = new SimpleBooleanProperty();
    private final Runnable knockBack;
    private final StallTrigger stalls;
    private final GuidedTour tour;
    private final BiConsumer<String, Path> onRecordingSaved;
    private final WorkbenchDock dock;
    private final @Nullable ReplayTimeline timeline;
    private AoiOverlay aoi;
    private NavMeshOverlay navMesh;
    private @Nullable GameMap map;
    private WorkbenchLayout layout;
    private boolean recording;
    private @Nullable WorkbenchTool revealed;
    private long revealedNanos;

    /** @param onRecordingSaved gets a sentence for the player and the file */
    public Workbench(
            GameClient client,
            MapView mapView,
            Runnable knockBack,
            BiConsumer<String, Path> onRecordingSaved,
            WorkbenchHost host) {
        this.onRecordingSaved = onRecordingSaved;
        stalls = new StallTrigger(client);
        tour = new GuidedTour(client, stalls, new TourActions());
        this.host = host;
        this.mapView = mapView;
        this.knockBack = knockBack;
        context = new ToolContext(client);
        subscription = new ReportSubscription(context);
        timeline = context.replay().map(ReplayTimeline::new).orElse(null);
        dock = new WorkbenchDock(context.outcomeProperty(), new WorkbenchDock.DockActions() {
            @Override
            public void toggle(WorkbenchTool tool) {
                setToolEnabled(tool, !enabled.contains(tool));
            }

            @Override
            public void close() {
                Workbench.this.toggle();
            }

            @Override
            public void resize(int width) {
                change(layout.withWidth(width));
            }

            @Override
            public void resize(WorkbenchTool tool, int height) {
                change(layout.withHeight(tool.storedName(), height));
            }
        });
        createOverlays();
        Stream.concat(Stream.of(dock), Stream.ofNullable(timeline))
                .forEach(part -> FocusRestorer.install(part, mapView));
        mapView.setPicker(this::pick);
        comparing.set(client.options().comparing());
        comparing.addListener(
                (property, was, isOn) -> client.configure(client.options().withComparing(isOn)));
        layout = comparing.get()
                ? host.layout().withOpen(true).withTool(WorkbenchTool.COMPARE.storedName(), true)
                : host.layout();
        if (!host.offersWorkbench()) {
            layout = layout.withOpen(false);
        }
        // A replay lacks the tools that need a server, which may be the only ones that were left open.
        if (timeline != null && layout.open() && !isAnyToolChosen()) {
            layout = withDefaultTool();
        }
        arrange();
    }

    /** These two take in events even while the dock is closed. */
    private void createOverlays() {
        aoi = new AoiOverlay(mapView.camera());
        navMesh = new NavMeshOverlay(() -> context.client().game().data());
    }

    private Stream<WorkbenchTool> offeredTools() {
        return Stream.of(WorkbenchTool.values()).filter(tool -> timeline == null || !tool.needsServer());
    }

    /** Panels are created when they are first needed, since they would delay every player's first frame. */
    private void ensurePanels() {
        if (!panels.isEmpty()) {
            return;
        }
        offeredTools().forEach(tool -> panels.put(tool, panelOf(tool)));
        panels.values().forEach(panel -> WorkbenchControls.show(panel, false));
        dock.setPanels(panels);
        if (timeline == null) {
            dock.addHeaderButton(WorkbenchControls.button("restart-tour", tr("Tour"), tour::start));
        }
    }

    /** Applies the current language. Panels take their text when they are created, so they are created again. */
    public void relabel() {
        enabled.forEach(tool -> Objects.requireNonNull(panels.get(tool)).onToggled(false));
        enabled.clear();
        panels.clear();
        createOverlays();
        if (map != null) {
            navMesh.show(map);
        }
        timeline().ifPresent(ReplayTimeline::relabel);
        context.setOutcome("");
        arrange();
    }

    private ToolPanel panelOf(WorkbenchTool tool) {
        return switch (tool) {
            case ASK -> new DiagnosticsPanel(context, this::showFrame);
            case VALUES -> new ValueHistoryPanel(context, this::showFrame);
            case INSPECTOR -> new UnitInspectorPanel(context, this::showFrame);
            case ZONE -> new ZoneOverviewPanel(context, mapView);
            case SERVER -> new ServerTimingPanel(context);
            case FRAMES -> new FrameListPanel(context);
            case CONTROL -> new ZoneControlPanel(context);
            case RECORD ->
                timeline == null
                        ? new RecordingPanel(context, host.recordings(), host::openReplay, onRecordingSaved)
                        : new ReplayExportPanel(context, context.replay().orElseThrow(), timeline);
            case AOI -> aoi;
            case FRAME_QUEUE -> new FrameQueuePanel(context.client(), stalls, timeline == null);
            case NAVMESH -> navMesh;
            case NETWORK -> new NetworkPanel(context.client());
            case SIMULATOR -> new NetworkSimulatorPanel(context.client(), knockBack);
            case COMPARE -> new ComparePanel();
        };
    }

    public Region dock() {
        return dock;
    }

    /** Present in a replay. */
    public Optional<ReplayTimeline> timeline() {
        return Optional.ofNullable(timeline);
    }

    public GuidedTour tour() {
        return tour;
    }

    /** Whether an enabled tool needs the whole map area, so that the game's panels should give way. */
    public boolean needsWholeMap() {
        return enabled.contains(WorkbenchTool.AOI) || enabled.contains(WorkbenchTool.COMPARE);
    }

    public ObservableBooleanValue comparing() {
        return comparing;
    }

    public void toggle() {
        change(layout.open() || isAnyToolChosen() ? layout.withOpen(!layout.open()) : withDefaultTool());
    }

    private boolean isAnyToolChosen() {
        return offeredTools().anyMatch(this::isChosen);
    }

    private WorkbenchLayout withDefaultTool() {
        return layout.withOpen(true).withTool(WorkbenchTool.ASK.storedName(), true);
    }

    /**
     * Returns whether the key belongs to the workbench. A tool's key toggles that tool; the dock closes with the last
     * one.
     */
    public boolean press(KeyCode key) {
        if (!host.offersWorkbench()) {
            return false;
        }
        Optional<WorkbenchTool> tool =
                offeredTools().filter(one -> one.key().equals(Optional.of(key))).findFirst();
        tool.ifPresent(one -> setToolEnabled(one, !enabled.contains(one)));
        if (key == KEY || (tool.isPresent() && enabled.isEmpty())) {
            toggle();
        }
        return key == KEY || tool.isPresent();
    }

    /** Saves the journal. Empty in a replay. */
    public Optional<CompletableFuture<UserMessage>> saveJournal() {
        ensurePanels();
        return panels.get(WorkbenchTool.RECORD) instanceof RecordingPanel panel
                ? Optional.of(panel.saveJournal())
                : Optional.empty();
    }

    private void setToolEnabled(WorkbenchTool tool, boolean wanted) {
        change(layout.withOpen(true).withTool(tool.storedName(), wanted));
        revealed = wanted ? tool : null;
        revealedNanos = System.nanoTime();
    }

    private void showFrame(long number) {
        setToolEnabled(WorkbenchTool.FRAMES, true);
        if (panels.get(WorkbenchTool.FRAMES) instanceof FrameListPanel frames) {
            frames.pick(number);
        }
    }

    private boolean isChosen(WorkbenchTool tool) {
        return layout.tools().contains(tool.storedName());
    }

    private void change(WorkbenchLayout next) {
        layout = next;
        host.remember(next);
        context.setOutcome("");
        arrange();
    }

    private void arrange() {
        if (!layout.open() && UiControls.containsFocusOwner(dock)) {
            mapView.requestFocus();
        }
        if (layout.open()) {
            ensurePanels();
        }
        WorkbenchControls.show(dock, layout.open());
        Set<WorkbenchTool> before = Set.copyOf(enabled);
        panels.forEach((tool, panel) -> {
            boolean wanted = layout.open() && isChosen(tool);
            if (wanted ? enabled.add(tool) : enabled.remove(tool)) {
                WorkbenchControls.show(panel, wanted);
                panel.onToggled(wanted);
            }
        });
        dock.arrange(layout, enabled);
        comparing.set(enabled.contains(WorkbenchTool.COMPARE));
        if (!layout.open()) {
            context.setViewAs(0);
        }
        if (!before.equals(enabled)) {
            askForTraces();
        }
    }

    /** While recording, requests every trace, because it is not known yet which of them will be needed. */
    private void askForTraces() {
        context.client()
                .debug(
                        enabled.contains(WorkbenchTool.FRAME_QUEUE),
                        recording || enabled.contains(WorkbenchTool.NAVMESH));
        context.debugger().traceClicks(recording || enabled.contains(WorkbenchTool.ASK));
    }

    private boolean pick(Optional<Unit> unit, Position ground) {
        if (context.consumeGroundClick(ground)) {
            return true;
        }
        boolean picks = unit.isPresent()
                && (enabled.contains(WorkbenchTool.INSPECTOR)
                        || enabled.contains(WorkbenchTool.VALUES)
                        || enabled.contains(WorkbenchTool.CONTROL)
                        || (enabled.contains(WorkbenchTool.ASK)
                                && panels.get(WorkbenchTool.ASK) instanceof DiagnosticsPanel ask
                                && ask.picksUnits()));
        if (picks) {
            context.pick(unit.get().id());
        }
        return picks;
    }

    public void show(GameMap map) {
        this.map = map;
        navMesh.show(map);
    }

    public void onEvent(ClientEvent event, long atNanos) {
        if (event instanceof ClientEvent.Arrived arrived) {
            aoi.flash(arrived.unit(), true, atNanos);
        } else if (event instanceof ClientEvent.Left left) {
            aoi.flash(left.unit(), false, atNanos);
        } else if (event instanceof ClientEvent.Searched searched) {
            navMesh.show(searched.trace());
        }
    }

    /** Resets the panels after a replay has jumped. */
    public void onReplayJumped() {
        panels.values().forEach(ToolPanel::reset);
    }

    /** Brings the panels up to date, and returns what is to be drawn on the map. */
    public List<MapOverlay> update(RenderState state) {
        tour.update(state.view());
        if (recording != context.debugger().recording().isPresent()) {
            recording = !recording;
            askForTraces();
        }
        subscription.renew(
                state.view(),
                recording || enabled.contains(WorkbenchTool.SERVER) || enabled.contains(WorkbenchTool.RECORD),
                enabled.contains(WorkbenchTool.ZONE),
                enabled.contains(WorkbenchTool.INSPECTOR) || enabled.contains(WorkbenchTool.CONTROL));
        var overlays = new ArrayList<MapOverlay>();
        for (WorkbenchTool tool : enabled) {
            ToolPanel panel = Objects.requireNonNull(panels.get(tool));
            panel.update(state);
            // The mesh covers the ground, so it goes under the rest.
            overlays.add(tool == WorkbenchTool.NAVMESH ? 0 : overlays.size(), panel);
        }
        // Keep scrolling to it for a moment, because a panel grows as its first values arrive.
        if (revealed != null && System.nanoTime() - revealedNanos < REVEAL_NANOS) {
            dock.reveal(revealed);
        }
        return overlays;
    }

    /** The banner that tells a player that the zone is paused or slowed, or whose view they have. Empty otherwise. */
    public String notice(View view) {
        Wire.Tempo tempo = context.debugger().tempo();
        var parts = new ArrayList<String>();
        if (context.debugger().isBorrowed()) {
            parts.add(tr("Viewing as %s", DebugText.name(view.self())));
        }
        if (tempo.getSlowness() == 0) {
            parts.add(tr("Paused by %s", tempo.getBy()));
        } else if (tempo.getSlowness() != 1) {
            parts.add(tr("Slowed to 1/%d by %s", tempo.getSlowness(), tempo.getBy()));
        }
        return String.join(" · ", parts);
    }

    private final class TourActions implements GuidedTour.TourHost {
        @Override
        public WorkbenchLayout layout() {
            return layout;
        }

        @Override
        public void setTools(boolean open, List<String> tools) {
            change(new WorkbenchLayout(open, layout.width(), tools, layout.heights()));
        }

        @Override
        public void open(WorkbenchTool tool) {
            setToolEnabled(tool, true);
        }

        @Override
        public void focusMap() {
            mapView.requestFocus();
        }
    }
}
