package dev.ninegrid.diagnostics;

import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.protocol.wire.Wire;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The latency of one click, broken down into consecutive stages.
 *
 * @param start when the click was made
 * @param stages empty if no frame has carried it out
 */
public record ClickLatency(String sentence, long start, List<LatencyStage> stages) {
    private static final String WAIT = "Wait for its frame";
    private static final long IN_FLIGHT_MICROS = 800_000;

    /** No input is meant for a frame this far ahead. */
    private static final long LONGEST_LEAD_MICROS = 700_000;

    public record LatencyStage(String name, long micros) {}

    public long total() {
        return stages.stream().mapToLong(LatencyStage::micros).sum();
    }

    /** The latency of the newest click, or of the previous one while the newest is still in flight. */
    public static ClickLatency ofLast(List<Entry> entries) {
        ClickLatency inFlight = null;
        for (int index = entries.size() - 1; index >= 0; index--) {
            if (isClick(entries.get(index))) {
                ClickLatency click = of(entries, index);
                if (!click.stages().isEmpty()
                        || entries.get(entries.size() - 1).getAt() - click.start() >= IN_FLIGHT_MICROS) {
                    return click;
                }
                inFlight = click;
            }
        }
        return inFlight != null
                ? inFlight
                : new ClickLatency(
                        entries.stream().anyMatch(entry -> entry.getUnit() != 0)
                                ? "A zone's recording does not have the times of clicks. Record the player's view."
                                : "There has been no click on the ground in the last two minutes.",
                        0,
                        List.of());
    }

    static boolean isClick(Entry entry) {
        return entry.getInput().hasWalkTo() && entry.getUnit() == 0;
    }

    static ClickLatency of(List<Entry> entries, int index) {
        Entry click = entries.get(index);
        int sequence = click.getInput().getSequence();
        List<Entry> after = entries.subList(index + 1, entries.size());
        String subject = "Your click on "
                + DebugText.place(WorldCodec.decodePosition(click.getInput().getWalkTo()));
        Optional<Entry> sent = first(after, entry -> entry.getSent() >= sequence);
        Optional<Entry> shown =
                first(after, entry -> entry.hasPlayed() && resultOf(entry).getSequence() >= sequence);
        if (sent.isEmpty() || shown.isEmpty()) {
            return new ClickLatency(
                    subject
                            + (sent.isEmpty()
                                    ? " has not left the client."
                                    : " has been sent, but no frame has carried it out yet."),
                    click.getAt(),
                    List.of());
        }
        if (isInAnotherZone(entries.subList(0, index), after.subList(0, after.indexOf(shown.get()) + 1))) {
            return new ClickLatency(
                    subject + " was dropped, since you were in another zone before any frame had carried it out.",
                    click.getAt(),
                    List.of());
        }
        Played played = shown.get().getPlayed();
        Wire.InputResult result = resultOf(shown.get());
        if (first(after, entry -> replaces(entry.getInput()) && entry.getInput().getSequence() <= result.getSequence())
                .isPresent()) {
            return new ClickLatency(
                    subject + " was overtaken by a later input of yours, which frame " + played.getNumber()
                            + " carried out.",
                    click.getAt(),
                    List.of());
        }
        long received = shown.get().getAt() - played.getWaited();
        Optional<Entry> drawn = first(after, entry -> entry.getDrawn() >= sequence);
        Optional<Wire.ClickTrace> trace = first(
                        after,
                        entry -> entry.hasClickTrace() && entry.getClickTrace().getSequence() == sequence)
                .map(Entry::getClickTrace);
        var stages = new ArrayList<LatencyStage>();
        stages.add(new LatencyStage("Client", sent.get().getAt() - click.getAt()));
        long roundTrip = received - sent.get().getAt();
        stages.addAll(trace.map(
                        known -> stagesOf(known, roundTrip, NetworkDelayEstimate.around(entries, index, shown.get())))
                .orElse(List.of(new LatencyStage("Server and network", roundTrip))));
        stages.add(new LatencyStage("Frame queue", played.getWaited()));
        drawn.ifPresent(entry -> stages.add(
                new LatencyStage("Drawing", entry.getAt() - shown.get().getAt())));
        LatencyStage longest = Collections.max(stages, Comparator.comparingLong(LatencyStage::micros));
        String sentence = "%s was %s in frame %d, and %s %s after it was made. The longest stage was \"%s\", at %s."
                .formatted(
                        subject,
                        result.getRefused()
                                ? "refused, since you were frozen or being knocked back,"
                                : result.getPartial()
                                        ? "out of reach, so it was carried out to the nearest point"
                                        : "carried out",
                        played.getNumber(),
                        drawn.isPresent() ? "drawn" : "played",
                        DebugText.millis(drawn.orElse(shown.get()).getAt() - click.getAt()),
                        longest.name(),
                        DebugText.millis(longest.micros()));
        return new ClickLatency(
                sentence
                        + trace.map(ClickLatency::nodesOf).orElse("")
                        + (played.hasPredicted() && !result.getRefused()
                                ? " By prediction, you had set off at once"
                                        + (longest.name().equals(WAIT)
                                                ? "; the click was sent ahead for that frame, so as not to be late."
                                                : ".")
                                : "")
                        + (trace.filter(known -> known.getWait() > LONGEST_LEAD_MICROS)
                                        .isPresent()
                                ? " The zone was paused, slowed or stuck meanwhile."
                                : "")
                        + (trace.isEmpty()
                                ? " The server times only the clicks that are made while this panel is open."
                                : ""),
                click.getAt(),
                stages);
    }

    /** Client and server clocks are not synchronized, so the network's time is the remainder. */
    private static List<LatencyStage> stagesOf(Wire.ClickTrace trace, long roundTrip, NetworkDelayEstimate link) {
        long inZone = (long) trace.getInbox() + trace.getSearch() + trace.getWait() + trace.getRun();
        long run = Math.max(0, trace.getRun() - Math.max(0, inZone - roundTrip));
        long known = inZone - trace.getRun() + run;
        // The gate timestamps the trace after writing to all clients, by which time this frame may already have
        // arrived.
        long beyond = Math.max(0, Math.min(roundTrip, trace.getWhole()) - known);
        long hop = Math.min(beyond, trace.getHop());
        long gate = beyond - hop;
        long network = roundTrip - known - beyond;
        long down = link.wayDown(network, run + beyond);
        var stages = new ArrayList<>(List.of(
                new LatencyStage("To the gate", network - down),
                new LatencyStage("Zone inbox", trace.getInbox()),
                new LatencyStage("Path search", trace.getSearch()),
                new LatencyStage(WAIT, trace.getWait()),
                new LatencyStage("Frame " + trace.getFrame(), run),
                new LatencyStage("Gate", gate),
                new LatencyStage("To the client", down)));
        if (!trace.getGateNode().equals(trace.getZoneNode())) {
            stages.add(1, new LatencyStage("Between nodes", hop));
        }
        return stages;
    }

    private static String nodesOf(Wire.ClickTrace trace) {
        return trace.getGateNode().isEmpty()
                ? ""
                : " It crossed the gate on %s and the zone on %s."
                        .formatted(PlayerText.clean(trace.getGateNode()), PlayerText.clean(trace.getZoneNode()));
    }

    private static boolean replaces(Wire.Input input) {
        return input.hasWalkTo() || input.hasSteer() || input.hasHalt();
    }

    private static Wire.InputResult resultOf(Entry entry) {
        return ReplayedWorld.parse(entry.getPlayed().getFrame()).getInput();
    }

    private static Optional<Entry> first(List<Entry> entries, Predicate<Entry> wanted) {
        return entries.stream().filter(wanted).findFirst();
    }

    private static boolean isInAnotherZone(List<Entry> before, List<Entry> after) {
        return lastZoneOf(before)
                .flatMap(was -> lastZoneOf(after).map(is -> !is.equals(was)))
                .orElse(false);
    }

    private static Optional<Integer> lastZoneOf(List<Entry> entries) {
        return entries.stream()
                .filter(entry -> entry.getPlayed().hasMap())
                .map(entry -> entry.getPlayed().getMap().getZone())
                .reduce((earlier, later) -> later);
    }
}
