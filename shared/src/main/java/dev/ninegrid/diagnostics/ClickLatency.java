package dev.ninegrid.diagnostics;

import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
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
public record ClickLatency(UserMessage sentence, long start, List<LatencyStage> stages) {
    private static final UserMessage WAIT = UserMessage.of("Wait for its frame");
    private static final long IN_FLIGHT_MICROS = 800_000;

    /** No input is meant for a frame this far ahead. */
    private static final long LONGEST_LEAD_MICROS = 700_000;

    public record LatencyStage(UserMessage name, long micros) {}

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
                                ? UserMessage.of("A zone's recording does not have the times of clicks."
                                        + " Record the player's view.")
                                : UserMessage.of("There has been no click on the ground in the last two minutes."),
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
        String place =
                DebugText.place(WorldCodec.decodePosition(click.getInput().getWalkTo()));
        Optional<Entry> sent = first(after, entry -> entry.getSent() >= sequence);
        Optional<Entry> shown =
                first(after, entry -> entry.hasPlayed() && resultOf(entry).getSequence() >= sequence);
        if (sent.isEmpty() || shown.isEmpty()) {
            return new ClickLatency(
                    sent.isEmpty()
                            ? UserMessage.of("Your click on %s has not left the client.", place)
                            : UserMessage.of(
                                    "Your click on %s has been sent, but no frame has carried it out yet.", place),
                    click.getAt(),
                    List.of());
        }
        if (isInAnotherZone(entries.subList(0, index), after.subList(0, after.indexOf(shown.get()) + 1))) {
            return new ClickLatency(
                    UserMessage.of(
                            "Your click on %s was dropped, since you were in another zone before any frame had"
                                    + " carried it out.",
                            place),
                    click.getAt(),
                    List.of());
        }
        Played played = shown.get().getPlayed();
        Wire.InputResult result = resultOf(shown.get());
        if (first(after, entry -> replaces(entry.getInput()) && entry.getInput().getSequence() <= result.getSequence())
                .isPresent()) {
            return new ClickLatency(
                    UserMessage.of(
                            "Your click on %s was overtaken by a later input of yours, which frame %s carried out.",
                            place, played.getNumber()),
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
        stages.add(new LatencyStage(UserMessage.of("Client"), sent.get().getAt() - click.getAt()));
        long roundTrip = received - sent.get().getAt();
        stages.addAll(trace.map(
                        known -> stagesOf(known, roundTrip, NetworkDelayEstimate.around(entries, index, shown.get())))
                .orElse(List.of(new LatencyStage(UserMessage.of("Server and network"), roundTrip))));
        stages.add(new LatencyStage(UserMessage.of("Frame queue"), played.getWaited()));
        drawn.ifPresent(entry -> stages.add(new LatencyStage(
                UserMessage.of("Drawing"), entry.getAt() - shown.get().getAt())));
        LatencyStage longest = Collections.max(stages, Comparator.comparingLong(LatencyStage::micros));
        String delay = DebugText.millis(drawn.orElse(shown.get()).getAt() - click.getAt());
        UserMessage outcome = UserMessage.of(
                "Your click on %s was %s, and %s.",
                place,
                outcomeOf(result, played.getNumber()),
                drawn.isPresent()
                        ? UserMessage.of("drawn %s after it was made", delay)
                        : UserMessage.of("played %s after it was made", delay));
        UserMessage prediction = longest.name().equals(WAIT)
                ? UserMessage.of(
                        "By prediction, you had set off at once; the click was sent ahead for that frame, so as"
                                + " not to be late.")
                : UserMessage.of("By prediction, you had set off at once.");
        return new ClickLatency(
                UserMessage.sentences(
                        outcome,
                        UserMessage.of(
                                "The longest stage was \"%s\", at %s.",
                                longest.name(), DebugText.millis(longest.micros())),
                        trace.map(ClickLatency::nodesOf).orElse(UserMessage.EMPTY),
                        played.hasPredicted() && !result.getRefused() ? prediction : UserMessage.EMPTY,
                        trace.filter(known -> known.getWait() > LONGEST_LEAD_MICROS)
                                        .isPresent()
                                ? UserMessage.of("The zone was paused, slowed or stuck meanwhile.")
                                : UserMessage.EMPTY,
                        trace.isEmpty()
                                ? UserMessage.of(
                                        "The server times only the clicks that are made while this panel is open.")
                                : UserMessage.EMPTY),
                click.getAt(),
                stages);
    }

    private static UserMessage outcomeOf(Wire.InputResult result, long frame) {
        if (result.getRefused()) {
            return UserMessage.of("refused, since you were frozen or being knocked back, in frame %d", frame);
        }
        return result.getPartial()
                ? UserMessage.of("out of reach, so it was carried out to the nearest point in frame %d", frame)
                : UserMessage.of("carried out in frame %d", frame);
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
                new LatencyStage(UserMessage.of("To the gate"), network - down),
                new LatencyStage(UserMessage.of("Zone inbox"), trace.getInbox()),
                new LatencyStage(UserMessage.of("Path search"), trace.getSearch()),
                new LatencyStage(WAIT, trace.getWait()),
                new LatencyStage(UserMessage.of("Frame %s", trace.getFrame()), run),
                new LatencyStage(UserMessage.of("Gate"), gate),
                new LatencyStage(UserMessage.of("To the client"), down)));
        if (!trace.getGateNode().equals(trace.getZoneNode())) {
            stages.add(1, new LatencyStage(UserMessage.of("Between nodes"), hop));
        }
        return stages;
    }

    private static UserMessage nodesOf(Wire.ClickTrace trace) {
        return trace.getGateNode().isEmpty()
                ? UserMessage.EMPTY
                : UserMessage.of(
                        "It crossed the gate on %s and the zone on %s.",
                        UntrustedText.clean(trace.getGateNode()), UntrustedText.clean(trace.getZoneNode()));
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
