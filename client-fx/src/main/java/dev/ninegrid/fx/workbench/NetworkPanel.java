package dev.ninegrid.fx.workbench;

import dev.ninegrid.client.Correction;
import dev.ninegrid.client.Corrections;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.MessageKind;
import dev.ninegrid.client.NetworkStatus;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Ellipse;

/** Graphs the link, lists the last corrections, and marks on the map where the player's unit is by three accounts. */
final class NetworkPanel extends Panel {
    private static final long COLUMN_NANOS = Duration.ofMillis(200).toNanos();

    /** Rates are taken over a second, since pings and snapshots do not fall evenly into columns. */
    private static final int COLUMNS_IN_RATE = 5;

    private static final int CORRECTIONS_SHOWN = 2;
    private static final List<MessageKind> KINDS = List.of(MessageKind.values());
    private static final List<Color> KIND_COLORS = List.of(
            Palette.SKY,
            Palette.GREEN,
            Palette.PINK,
            Palette.GOLD,
            Palette.MUTED,
            Palette.TEXT,
            Palette.ORANGE,
            Palette.RED);

    private final GameClient client;

    private final Graph roundTrip = new Graph("Round trip", "ms", 50, List.of(Palette.SKY));
    private final Graph loss = new Graph("Loss each way", "%", 5, List.of(Palette.RED));
    private final Graph in = new Graph("In", "B/s", 500, KIND_COLORS);
    private final Graph out = new Graph("Out", "B/s", 250, KIND_COLORS);
    private final Label corrections = new Label();
    private final Deque<Reading> readings = new ArrayDeque<>();

    private record Reading(long atNanos, NetworkStatus status) {}

    NetworkPanel(GameClient client) {
        super("network", Tool.NETWORK);
        this.client = client;
        var kinds = new GridPane();
        kinds.getStyleClass().add("swatches");
        for (int index = 0; index < KINDS.size(); index++) {
            kinds.add(Widgets.swatch(words(KINDS.get(index)), KIND_COLORS.get(index)), index % 4, index / 4);
        }
        var marks =
                new HBox(mark("server's", Palette.SKY), mark("predicted", Palette.PINK), mark("drawn", Palette.GOLD));
        marks.getStyleClass().add("swatches");
        corrections.setId("corrections");

        getChildren().addAll(roundTrip, loss, in, out, kinds, marks, corrections);
    }

    private static Label mark(String meaning, Color color) {
        var ring = new Ellipse(6, 4);
        ring.setFill(null);
        ring.setStroke(color);
        ring.setStrokeWidth(2);
        return new Label(meaning, ring);
    }

    @Override
    void switched(boolean on) {
        if (on) {
            startOver();
        }
    }

    /** The graphs begin with what the journal has, since what is of interest has mostly just happened. */
    @Override
    void startOver() {
        readings.clear();
        List.of(roundTrip, loss, in, out).forEach(Graph::clear);
        List<Tape.Entry> samples =
                client.debugger().journal().stream().filter(Tape.Entry::hasLink).toList();
        samples.stream()
                .skip(Math.max(0, samples.size() - Graph.COLUMNS - COLUMNS_IN_RATE))
                .forEach(sample -> plot(new Reading(
                        TimeUnit.MICROSECONDS.toNanos(sample.getAt()), NetworkStatus.of(sample.getLink()))));
        List.of(roundTrip, loss, in, out).forEach(Graph::draw);
    }

    @Override
    void update(Moment moment) {
        if (readings.isEmpty() || moment.nanos() - readings.getLast().atNanos() >= COLUMN_NANOS) {
            plot(new Reading(moment.nanos(), client.network()));
            List.of(roundTrip, loss, in, out).forEach(Graph::draw);
        }
        super.update(moment);
    }

    @Override
    void refresh(Moment moment) {
        NetworkStatus status = readings.getLast().status();
        aside.setText((moment.view().sync() == SyncMode.STATE ? "State sync, " : "Frame sync, ")
                + switch (status.udp()) {
                    case WORKING -> "UDP works";
                    case BLOCKED -> "UDP blocked: on TCP";
                    case UNUSED, TRYING -> "trying UDP";
                });
        aside.setTextFill(status.udp() == NetworkStatus.Udp.BLOCKED ? Palette.ORANGE : Palette.MUTED);
        corrections.setText(describe(client.corrections(), moment));
    }

    private void plot(Reading reading) {
        readings.add(reading);
        if (readings.size() > COLUMNS_IN_RATE + 1) {
            readings.remove();
        }
        NetworkStatus status = reading.status();
        roundTrip.add(status.roundTrip().toMillis() + " ms", (double)
                status.roundTrip().toMillis());
        double percent = 100 * status.loss().orElse(0);
        loss.add(status.loss().isPresent() ? String.format(Locale.ROOT, "%.1f%%", percent) : "needs UDP", percent);
        addRates(in, NetworkStatus::bytesIn);
        addRates(out, NetworkStatus::bytesOut);
    }

    private void addRates(Graph graph, Function<NetworkStatus, Map<MessageKind, Long>> direction) {
        Reading first = readings.getFirst();
        Reading last = readings.getLast();
        double seconds = Math.max(1, last.atNanos() - first.atNanos()) / 1e9;
        double[] rates = KINDS.stream()
                .mapToDouble(kind -> (direction.apply(last.status()).getOrDefault(kind, 0L)
                                - direction.apply(first.status()).getOrDefault(kind, 0L))
                        / seconds)
                .toArray();
        graph.add(
                String.format(Locale.ROOT, "%,.0f bytes/s", Arrays.stream(rates).sum()), rates);
    }

    private static String describe(Corrections record, Moment moment) {
        var lines = new ArrayList<String>();
        lines.add(
                moment.own().isPredicted()
                        ? String.format(Locale.ROOT, "Corrections: %,d in %,d checks", record.count(), record.checks())
                        : "Not predicting");
        List<Correction> latest = record.latest();
        for (int back = 1; back <= CORRECTIONS_SHOWN; back++) {
            lines.add(back > latest.size() ? " " : describe(latest.get(latest.size() - back)));
        }
        return String.join("\n", lines);
    }

    private static String describe(Correction made) {
        return String.format(
                Locale.ROOT,
                "%.2f tiles in frame %d: %s",
                (double) made.size() / Position.PER_TILE,
                made.frame(),
                words(made.cause()));
    }

    private static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** The rings differ in size, so that all three show when they agree. */
    @Override
    public void draw(Pen pen, Moment moment) {
        Position server = moment.view().drawnAt(moment.view().self(), moment.nanos());
        pen.line(server, moment.ownPlace(), Palette.faded(Palette.TEXT, 0.7), 1);
        ring(pen, server, 25, Palette.SKY);
        if (moment.own().isPredicted()) {
            ring(pen, moment.own().unit().position(), 18, Palette.PINK);
        }
        ring(pen, moment.ownPlace(), 11, Palette.GOLD);
    }

    private static void ring(Pen pen, Position centre, double radius, Color color) {
        pen.ring(centre, radius, Palette.faded(Palette.NIGHT, 0.6), 4);
        pen.ring(centre, radius, color, 2);
    }
}
