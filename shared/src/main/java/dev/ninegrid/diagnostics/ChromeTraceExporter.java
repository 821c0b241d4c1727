package dev.ninegrid.diagnostics;

import com.google.gson.stream.JsonWriter;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.ZoneReport.Timing;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a recording's timings in the JSON trace event format, which Perfetto and Chrome open. */
final class ChromeTraceExporter {
    /** The start of each export, which marks a file that may be overwritten. */
    static final String SIGNATURE = "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[";

    private static final int CLIENT = 1;
    private static final int SERVER = 2;
    private static final int FRAMES = 1;
    private static final int PATHS = 2;
    /** Spans on one track must not overlap, so each click's span goes on the first free track. */
    private static final int FIRST_CLICKS = 10;
    /** No click takes longer than this, and searching further would make the export quadratic. */
    private static final int ENTRIES_AFTER_CLICK = 2_000;

    private final JsonWriter json;
    private final long start;
    private final Map<Long, Long> arrivals = new HashMap<>();
    private final List<Long> clickEnds = new ArrayList<>();
    private long serverEnd;
    private long pathsEnd;

    private ChromeTraceExporter(JsonWriter json, long start) {
        this.json = json;
        this.start = start;
    }

    static void write(Recording recording, long from, long to, Writer out) throws IOException {
        var entries = new ArrayList<Entry>();
        recording.read(from, to, entry -> {
            if (entry.getAt() >= from) {
                entries.add(entry.hasPlayed() ? withoutWorld(entry) : entry);
            }
        });
        var json = new JsonWriter(out);
        json.beginObject()
                .name("displayTimeUnit")
                .value("ms")
                .name("traceEvents")
                .beginArray();
        new ChromeTraceExporter(json, recording.start()).addAll(entries);
        json.endArray().endObject().flush();
    }

    private static Entry withoutWorld(Entry entry) {
        Played played = entry.getPlayed();
        return entry.toBuilder()
                .setPlayed(played.toBuilder()
                        .clearKeyframe()
                        .clearMap()
                        .clearGame()
                        .setFrame(Wire.Frame.newBuilder()
                                .setInput(ReplayedWorld.parse(played.getFrame()).getInput())
                                .build()
                                .toByteString()))
                .build();
    }

    private void addAll(List<Entry> entries) throws IOException {
        label("process_name", CLIENT, FRAMES, "Client");
        label("process_name", SERVER, FRAMES, "Server");
        label("thread_name", CLIENT, FRAMES, "Frames");
        label("thread_name", SERVER, FRAMES, "Zone and gate");
        label("thread_name", SERVER, PATHS, "Path searches");
        for (int index = 0; index < entries.size(); index++) {
            Entry entry = entries.get(index);
            if (entry.hasPlayed()) {
                addFrame(entry.getAt(), entry.getPlayed());
            } else if (entry.hasTiming()) {
                addTiming(
                        entry.getTiming(),
                        arrivals.getOrDefault(entry.getTiming().getFrame(), entry.getAt()));
            } else if (entry.hasLink()) {
                counter("Round trip", entry.getAt(), entry.getLink().getRoundTrip());
            } else if (entry.hasCorrection() || entry.hasDesync()) {
                begin(entry.hasDesync() ? "Desync" : "Correction", "i", CLIENT, FRAMES, entry.getAt())
                        .endObject();
            } else if (ClickLatency.isClick(entry)) {
                addClick(ClickLatency.of(
                        entries.subList(index, Math.min(entries.size(), index + ENTRIES_AFTER_CLICK)), 0));
            }
        }
    }

    private void addFrame(long at, Played played) throws IOException {
        arrivals.put(played.getNumber(), at - played.getWaited());
        if (played.getStalled() > 0) {
            span("Stall", CLIENT, FRAMES, at - played.getStalled(), played.getStalled());
        }
        begin("Frame " + played.getNumber(), "i", CLIENT, FRAMES, at).endObject();
        counter("Wait in the frame queue", at, played.getWaited());
    }

    /** The server's clock is unknown, so a frame's phases are placed back to back, ending at its arrival. */
    private void addTiming(Timing timing, long arrival) throws IOException {
        List<FramePhase> inTurn = Stream.of(FramePhase.values())
                .filter(phase -> phase != FramePhase.PATHS)
                .toList();
        long whole = inTurn.stream().mapToLong(phase -> phase.micros(timing)).sum();
        serverEnd = Math.max(serverEnd, Math.max(0, arrival - start - whole));
        pathsEnd = Math.max(pathsEnd, serverEnd - FramePhase.PATHS.micros(timing));
        span(FramePhase.PATHS.title().english(), SERVER, PATHS, start + pathsEnd, FramePhase.PATHS.micros(timing));
        pathsEnd += FramePhase.PATHS.micros(timing);
        span("Frame " + timing.getFrame(), SERVER, FRAMES, start + serverEnd, whole);
        for (FramePhase phase : inTurn) {
            span(phase.title().english(), SERVER, FRAMES, start + serverEnd, phase.micros(timing));
            serverEnd += phase.micros(timing);
        }
    }

    private void addClick(ClickLatency click) throws IOException {
        int track = IntStream.range(0, clickEnds.size())
                .filter(index -> clickEnds.get(index) <= click.start())
                .findFirst()
                .orElse(clickEnds.size());
        if (track == clickEnds.size()) {
            clickEnds.add(0L);
            label("thread_name", CLIENT, FIRST_CLICKS + track, "Clicks");
        }
        clickEnds.set(track, click.start() + click.total());
        span("Click", CLIENT, FIRST_CLICKS + track, click.start(), click.total());
        long at = click.start();
        for (ClickLatency.LatencyStage stage : click.stages()) {
            span(stage.name().english(), CLIENT, FIRST_CLICKS + track, at, stage.micros());
            at += stage.micros();
        }
    }

    private void span(String name, int process, int track, long at, long micros) throws IOException {
        if (micros > 0) {
            begin(name, "X", process, track, at).name("dur").value(micros).endObject();
        }
    }

    private void counter(String name, long at, long micros) throws IOException {
        begin(name, "C", CLIENT, FRAMES, at)
                .name("args")
                .beginObject()
                .name("ms")
                .value(micros / 1e3)
                .endObject()
                .endObject();
    }

    private void label(String what, int process, int track, String text) throws IOException {
        begin(what, "M", process, track, start)
                .name("args")
                .beginObject()
                .name("name")
                .value(text)
                .endObject()
                .endObject();
    }

    private JsonWriter begin(String name, String phase, int process, int track, long at) throws IOException {
        return json.beginObject()
                .name("name")
                .value(name)
                .name("ph")
                .value(phase)
                .name("pid")
                .value(process)
                .name("tid")
                .value(track)
                .name("ts")
                .value(Math.max(0, at - start));
    }
}
