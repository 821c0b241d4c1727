package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.Panes;
import dev.ninegrid.fx.settings.Layout;
import dev.ninegrid.fx.view.Decoration;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.why.Words;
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
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Switches the tools. One that is off, or in a closed dock, does no work and asks nothing of the server. */
public final class Workbench {
    public static final KeyCode KEY = KeyCode.F12;
    public static final KeyCode SAVE_KEY = KeyCode.F9;

    private static final long REVEAL_NANOS = Duration.ofMillis(600).toNanos();

    /** The window that it is in. */
    public interface Host {
        Layout layout();

        void remember(Layout layout);

        /** The folder, which need not exist yet. */
        Path recordings();

        void openReplay(Path file);
    }

    private final Subject subject;
    private final Watch watch;
    private final MapView mapView;
    private final Host host;
    private final Map<Tool, Panel> panels = new EnumMap<>(Tool.class);
    private final Set<Tool> on = EnumSet.noneOf(Tool.class);
    private final BooleanProperty comparing = new SimpleBooleanProperty();
    private final AoiOverlay aoi;
    private final NavMeshOverlay navMesh = new NavMeshOverlay();
    private final AskPanel ask;
    private final FramesPanel frames;
    private final Dock dock;
    private final @Nullable Timeline timeline;
    private Layout layout;
    private boolean recording;
    private @Nullable Panel revealed;
    private long revealedNanos;

    public Workbench(GameClient client, MapView mapView, Runnable knockBack, Host host) {
        this.host = host;
        this.mapView = mapView;
        subject = new Subject(client);
        watch = new Watch(subject);
        timeline = subject.replay().map(Timeline::new).orElse(null);
        aoi = new AoiOverlay(mapView);
        ask = new AskPanel(subject, this::showFrame);
        frames = new FramesPanel(subject);
        for (Tool tool : Tool.values()) {
            if (timeline == null || !tool.needsServer()) {
                panels.put(tool, panelOf(tool, knockBack));
            }
        }
        panels.values().forEach(panel -> Widgets.show(panel, false));
        dock = new Dock(panels, subject.outcome, new Dock.Owner() {
            @Override
            public void toggle(Tool tool) {
                turn(tool, !on.contains(tool));
            }

            @Override
            public void close() {
                Workbench.this.toggle();
            }

            @Override
            public void resize(int width) {
                change(layout.withWidth(width));
            }
        });
        Stream.concat(Stream.of(dock), Stream.ofNullable(timeline))
                .forEach(part -> KeyboardReturn.install(part, mapView));
        mapView.setPicker(this::pick);
        comparing.set(client.options().comparing());
        comparing.addListener(
                (property, was, isOn) -> client.configure(client.options().withComparing(isOn)));
        layout = comparing.get()
                ? host.layout().withOpen(true).withTool(Tool.COMPARE.storedName(), true)
                : host.layout();
        arrange();
    }

    private Panel panelOf(Tool tool, Runnable knockBack) {
        return switch (tool) {
            case ASK -> ask;
            case INSPECTOR -> new InspectorPanel(subject, this::showFrame);
            case ZONE -> new ZonePanel(subject, mapView);
            case SERVER -> new ServerPanel(subject);
            case FRAMES -> frames;
            case CONTROL -> new ControlPanel(subject);
            case RECORD ->
                timeline == null
                        ? new RecordPanel(subject, host)
                        : new ExportPanel(subject, subject.replay().orElseThrow(), timeline);
            case AOI -> aoi;
            case FRAME_QUEUE -> new FrameQueuePanel(subject.client, timeline == null);
            case NAVMESH -> navMesh;
            case NETWORK -> new NetworkPanel(subject.client);
            case SIMULATOR -> new SimulatorPanel(subject.client, knockBack);
            case COMPARE -> {
                var panel = new Panel("compare", tool);
                panel.getChildren()
                        .add(Widgets.note(
                                "muted",
                                tr("The map is split, with frame sync on the left and state sync on the right.")));
                yield panel;
            }
        };
    }

    public Region dock() {
        return dock;
    }

    /** Present in a replay. */
    public Optional<Timeline> timeline() {
        return Optional.ofNullable(timeline);
    }

    public ObservableBooleanValue comparing() {
        return comparing;
    }

    public void toggle() {
        boolean bare = panels.keySet().stream().noneMatch(this::isChosen);
        change(
                bare && !layout.open()
                        ? layout.withOpen(true).withTool(Tool.ASK.storedName(), true)
                        : layout.withOpen(!layout.open()));
    }

    /** Tells whether the key was one of the workbench's. A tool's key opens it, and closes it again with the last tool. */
    public boolean press(KeyCode key) {
        Optional<Tool> tool = panels.keySet().stream()
                .filter(one -> one.key().equals(Optional.of(key)))
                .findFirst();
        tool.ifPresent(one -> turn(one, !on.contains(one)));
        if (key == KEY || (tool.isPresent() && on.isEmpty())) {
            toggle();
        }
        return key == KEY || tool.isPresent();
    }

    /** Completes with a sentence, even if it fails. Empty in a replay. */
    public Optional<CompletableFuture<String>> saveJournal() {
        return panels.get(Tool.RECORD) instanceof RecordPanel panel
                ? Optional.of(panel.saveJournal().exceptionally(Subject::reasonOf))
                : Optional.empty();
    }

    private void turn(Tool tool, boolean wanted) {
        change(layout.withOpen(true).withTool(tool.storedName(), wanted));
        revealed = wanted ? panels.get(tool) : null;
        revealedNanos = System.nanoTime();
    }

    private void showFrame(long number) {
        turn(Tool.FRAMES, true);
        frames.pick(number);
    }

    private boolean isChosen(Tool tool) {
        return layout.tools().contains(tool.storedName());
    }

    private void change(Layout next) {
        layout = next;
        host.remember(next);
        subject.outcome.set("");
        arrange();
    }

    private void arrange() {
        if (!layout.open() && Panes.holdsKeyboard(dock)) {
            mapView.requestFocus();
        }
        Widgets.show(dock, layout.open());
        dock.setPrefWidth(layout.width());
        Set<Tool> before = Set.copyOf(on);
        panels.forEach((tool, panel) -> {
            boolean wanted = layout.open() && isChosen(tool);
            if (wanted ? on.add(tool) : on.remove(tool)) {
                Widgets.show(panel, wanted);
                panel.switched(wanted);
            }
        });
        dock.light(on::contains);
        comparing.set(on.contains(Tool.COMPARE));
        if (!layout.open()) {
            subject.viewAs.set(0);
        }
        if (!before.equals(on)) {
            askForTraces();
        }
    }

    /** A recording takes all that the server will tell, since nobody knows yet what will be asked of it. */
    private void askForTraces() {
        subject.client.debug(on.contains(Tool.FRAME_QUEUE), recording || on.contains(Tool.NAVMESH));
        subject.debugger.traceClicks(recording || on.contains(Tool.ASK));
    }

    private boolean pick(Optional<Unit> unit, Position ground) {
        if (subject.takeGround(ground)) {
            return true;
        }
        boolean picks = unit.isPresent()
                && (on.contains(Tool.INSPECTOR)
                        || on.contains(Tool.CONTROL)
                        || (on.contains(Tool.ASK) && ask.picksUnits()));
        if (picks) {
            subject.pick(unit.get().id());
        }
        return picks;
    }

    public void show(GameMap map) {
        navMesh.show(map);
    }

    public void take(ClientEvent event, long atNanos) {
        if (event instanceof ClientEvent.Arrived arrived) {
            aoi.flash(arrived.unit(), true, atNanos);
        } else if (event instanceof ClientEvent.Left left) {
            aoi.flash(left.unit(), false, atNanos);
        } else if (event instanceof ClientEvent.Searched searched) {
            navMesh.show(searched.trace());
        }
    }

    /** A replay has jumped. */
    public void startOver() {
        panels.values().forEach(Panel::startOver);
    }

    /** Brings the panels up to date, and returns what is to be drawn on the map. */
    public List<Decoration> update(Moment moment) {
        if (recording != subject.debugger.recording().isPresent()) {
            recording = !recording;
            askForTraces();
        }
        watch.renew(
                moment.view(),
                recording || on.contains(Tool.SERVER) || on.contains(Tool.RECORD),
                on.contains(Tool.ZONE),
                on.contains(Tool.INSPECTOR) || on.contains(Tool.CONTROL));
        var decorations = new ArrayList<Decoration>();
        for (Tool tool : on) {
            Panel panel = Objects.requireNonNull(panels.get(tool));
            panel.update(moment);
            // The mesh covers the ground, so it goes under the rest.
            decorations.add(tool == Tool.NAVMESH ? 0 : decorations.size(), panel);
        }
        // For a moment, since a panel grows as its first figures come.
        if (revealed != null && System.nanoTime() - revealedNanos < REVEAL_NANOS) {
            dock.reveal(revealed);
        }
        return decorations;
    }

    /** What every player must be told of a debugger's doings; empty if there is nothing. */
    public String notice(View view) {
        Wire.Tempo tempo = subject.debugger.tempo();
        var news = new ArrayList<String>();
        if (subject.debugger.isBorrowed()) {
            news.add(tr("Viewing as %s", Words.name(view.self())));
        }
        if (tempo.getSlowness() == 0) {
            news.add(tr("Paused by %s", tempo.getBy()));
        } else if (tempo.getSlowness() != 1) {
            news.add(tr("Slowed to 1/%d by %s", tempo.getSlowness(), tempo.getBy()));
        }
        return String.join(" · ", news);
    }
}
