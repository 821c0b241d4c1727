package dev.ninegrid.diagnostics;

import static dev.ninegrid.diagnostics.JavaSource.point;
import static dev.ninegrid.diagnostics.JavaSource.quoted;

import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserIOException;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a stretch of a recording that has no private state as a JUnit test. The test sets up what the frames show, and
 * the test kit's players then do what the recorded ones did.
 */
final class JUnitTestExporter {
    private static final String IMPORTS = """
            import static org.junit.jupiter.api.Assertions.assertEquals;

            import dev.ninegrid.api.*;
            import dev.ninegrid.testkit.*;
            import java.nio.file.Path;
            import java.time.Duration;
            import java.util.Map;
            import org.junit.jupiter.api.Test;
            """;

    /** A Java method is limited to 64 KB of bytecode. */
    private static final int MAX_STEPS = 2_000;

    private final ReplayedWorld replayed = new ReplayedWorld();
    private final long from;
    private final List<String> steps = new ArrayList<>();
    private final Map<Integer, String> variables = new HashMap<>();
    private final Map<Integer, Unit> players = new LinkedHashMap<>();
    private final Map<Integer, Wire.Input> lastMovements = new HashMap<>();
    private final Map<Integer, Boolean> running = new HashMap<>();
    private final List<Entry> unconfirmed = new ArrayList<>();
    private final Set<Integer> teleported = new HashSet<>();

    /** For each recent frame, where the units that moved in it came from. */
    private final NavigableMap<Long, Map<Integer, Position>> origins = new TreeMap<>();

    private String map = "";
    private int zone;
    private long firstFrame;
    private long frame;
    /** The frames that the test has run by this step. */
    private long reached;

    /** How many of the steps set the state of the zone's units. They have a limit of their own. */
    private int stateLines;

    /** Players may all have left by the end, as they have when a server ends a recording. */
    private boolean hasJoins;

    private boolean finished;

    private JUnitTestExporter(long from) {
        this.from = from;
    }

    /** Returns the test's source. The test ends early if the recorded player changes zone or views as another unit. */
    static String of(Recording recording, long from, long to, ExportedTestFile file) throws IOException {
        var script = new JUnitTestExporter(from);
        recording.read(from, to, script::take);
        if (!script.hasJoins) {
            throw new UserIOException(UserMessage.of("No player is in that stretch. Choose another."));
        }
        return script.source(file);
    }

    private void take(Entry entry) throws IOException {
        finished |= firstFrame != 0
                && entry.getPlayed().hasMap()
                && (entry.getPlayed().getMap().getZone() != zone
                        || entry.getPlayed().getNumber() < frame);
        if (finished) {
            return;
        }
        if (entry.hasInput() || entry.hasAct()) {
            unconfirmed.add(entry);
        } else if (entry.hasTeleported()) {
            teleported.add(entry.getTeleported());
        } else if (replayed.take(entry)) {
            if (replayed.header().getEpoch().getBorrowed()) {
                finished = firstFrame != 0;
                return;
            }
            frame = replayed.number();
            noteOrigins();
            teleported.removeIf(this::followTeleport);
            // A zone records an input just before its frame. A client records an input early, and an action late.
            List<Entry> done = unconfirmed.stream()
                    .filter(order -> order.hasAct()
                            || order.getUnit() != 0
                            || order.getInput().getSequence() <= replayed.lastInput())
                    .toList();
            unconfirmed.removeAll(done);
            done.stream().sorted(Comparator.comparing(Entry::hasAct)).forEach(this::addOrder);
            if (entry.getAt() >= from) {
                followPlayers();
            }
        }
        if (steps.size() - stateLines > MAX_STEPS) {
            throw new UserIOException(
                    UserMessage.of("That stretch would take more than %s lines. Choose a shorter one.", MAX_STEPS));
        }
    }

    private void noteOrigins() {
        origins.headMap(frame - 2L * FrameRate.PER_SECOND).clear();
        origins.put(
                frame,
                replayed.before().values().stream()
                        .filter(unit -> !unit.position()
                                .equals(replayed.units()
                                        .getOrDefault(unit.id(), unit)
                                        .position()))
                        .collect(Collectors.toMap(Unit::id, Unit::position)));
    }

    /** A test player has no lag, so its target is put where the recorded player saw it, if that was nearer. */
    private Position placeOf(Unit target, Unit player, long seenFrame) {
        Position seen = seenFrame == 0 ? target.position() : positionIn(seenFrame, target);
        // A client records an action after the frame that shows its result, which may have moved the player.
        Position from = positionIn(frame - 2, player);
        return seen.distanceTo(from) < target.position().distanceTo(from) ? seen : target.position();
    }

    private Position positionIn(long earlierFrame, Unit unit) {
        return origins.tailMap(earlierFrame, false).values().stream()
                .flatMap(moved -> Stream.ofNullable(moved.get(unit.id())))
                .findFirst()
                .orElse(unit.position());
    }

    /** Returns whether the teleport happened in this frame. */
    private boolean followTeleport(int id) {
        Optional<Command> placed =
                replayed.commandsFor(id).filter(Command.Place.class::isInstance).findFirst();
        if (players.containsKey(id) && placed.orElse(null) instanceof Command.Place place) {
            catchUpTo(frame - 1);
            steps.add(variables.get(id) + ".player().teleport(" + point(place.position()) + ");");
        }
        return placed.isPresent();
    }

    private void followPlayers() {
        boolean isFirst = firstFrame == 0;
        if (isFirst) {
            firstFrame = frame;
            reached = frame;
            map = replayed.map().getName();
            zone = replayed.map().getZone();
        }
        List<Unit> present = replayed.units().values().stream()
                .filter(unit -> replayed.viewer() == 0 ? unit.isPlayer() : unit.id() == replayed.viewer())
                .sorted(Comparator.comparingInt(Unit::id))
                .toList();
        for (int gone : players.keySet().stream()
                .filter(id -> !replayed.units().containsKey(id))
                .toList()) {
            catchUpTo(frame - 1);
            steps.add(variables.get(gone) + ".leave();");
            reached++;
            players.remove(gone);
        }
        List<String> afterJoins = List.of();
        if (isFirst) {
            var state = new VisibleStateScript(replayed, present, this::variableFor);
            steps.addAll(state.placements());
            afterJoins = state.values();
            stateLines = steps.size() + afterJoins.size();
        }
        present.stream().filter(unit -> players.put(unit.id(), unit) == null).forEach(this::join);
        steps.addAll(afterJoins);
    }

    private void join(Unit player) {
        hasJoins = true;
        String variable = variableFor(player);
        catchUpTo(frame);
        steps.add("TestPlayer %s = world.join(%s, %s, %s);"
                .formatted(variable, quoted(freeName(player)), quoted(map), point(player.position())));
        steps.addAll(VisibleStateScript.valuesOfPlayer(replayed, player, variable + ".player()"));
        if (running.getOrDefault(player.id(), false)) {
            steps.add(variable + ".run(true);");
        }
        Motion motion = player.motion();
        if (motion != null) {
            Wire.Input movement = lastMovements.get(player.id());
            steps.add(
                    variable + "." + (movement != null ? call(movement) : "click(" + point(motion.last()) + ")") + ";");
        }
    }

    /** A debugger's bot may have the name of a player, which the test kit does not allow. */
    private String freeName(Unit player) {
        boolean taken = players.values().stream()
                .anyMatch(other -> other.id() < player.id() && other.name().equalsIgnoreCase(player.name()));
        return taken ? "Player " + player.id() : player.name();
    }

    private void addOrder(Entry order) {
        int unit = order.getUnit() != 0 ? order.getUnit() : replayed.viewer();
        Wire.Input input = order.getInput();
        if (input.hasRun()) {
            running.put(unit, input.getRun());
        } else if (input.hasWalkTo() || input.hasSteer()) {
            lastMovements.put(unit, input);
        }
        if (players.containsKey(unit)) {
            catchUpTo(frame - 1);
            String call =
                    order.hasAct() ? call(order.getAct(), Objects.requireNonNull(players.get(unit))) : call(input);
            steps.add(variables.get(unit) + "." + call + ";");
            reached += order.hasAct() ? 1 : 0;
        }
    }

    private void catchUpTo(long wanted) {
        if (wanted > reached) {
            steps.add("world.advance(Duration.ofMillis(%d)); // to frame %d"
                    .formatted(FrameRate.PERIOD.multipliedBy(wanted - reached).toMillis(), wanted));
            reached = wanted;
        }
    }

    private static String call(Wire.Input input) {
        return switch (input.getKindCase()) {
            case WALK_TO -> "click(" + point(WorldCodec.decodePosition(input.getWalkTo())) + ")";
            case STEER -> "steer(" + input.getSteer() + ")";
            case RUN -> "run(" + input.getRun() + ")";
            case FACE -> "face(" + input.getFace() + ")";
            case HALT, KIND_NOT_SET -> "stop()";
        };
    }

    private String call(Wire.Act act, Unit player) {
        String name = quoted(act.getName());
        String action = act.getItem().isEmpty() ? "act(" + name : "use(" + quoted(act.getItem());
        return switch (act.getWithCase()) {
            case ARGUMENTS ->
                "command(" + name + ", " + quoted(act.getArguments())
                        + (act.getArguments().isEmpty() ? " /* Its text, if it had any, is not recorded. */" : "")
                        + ")";
            case POINT -> action + ", " + point(WorldCodec.decodePosition(act.getPoint())) + ")";
            case UNIT -> action + ", " + target(act.getUnit(), player, act.getSeenFrame()) + ")";
            case INTERACTION, TRADE_WITH, DECLINE_TRADE -> callOfExchange(act);
            case WITH_NOT_SET -> action + ")";
        };
    }

    /** The test player's call for a request about a dialog, a shop, a container or a trade. */
    static String callOfExchange(Wire.Act act) {
        if (act.hasInteraction()) {
            return call(act.getInteraction());
        }
        return act.hasTradeWith()
                ? "tradeWith(" + quoted(act.getTradeWith()) + ")"
                : "declineTrade(" + quoted(act.getDeclineTrade()) + ")";
    }

    private static String call(String method, String item, int amount) {
        return method + "(" + quoted(item) + ", " + amount + ")";
    }

    private static String call(Wire.InteractionRequest request) {
        return switch (request.getKindCase()) {
            case CHOICE -> "choose(" + quoted(request.getChoice().getOption()) + ")";
            case BUY -> call("buy", request.getBuy().getItem(), request.getBuy().getCount());
            case SELL ->
                call("sell", request.getSell().getItem(), request.getSell().getCount());
            case DEPOSIT ->
                call(
                        "deposit",
                        request.getDeposit().getItem(),
                        request.getDeposit().getAmount());
            case WITHDRAW ->
                call(
                        "withdraw",
                        request.getWithdraw().getItem(),
                        request.getWithdraw().getAmount());
            case WITHDRAW_ALL -> "withdrawAll()";
            case OFFER ->
                call("offer", request.getOffer().getItem(), request.getOffer().getAmount());
            case CONFIRM_TRADE -> "confirmTrade()";
            case CLOSE, KIND_NOT_SET -> "dismiss()";
        };
    }

    /** The test's units move differently, so the target is put at its position, or spawned there. */
    private String target(int id, Unit player, long seenFrame) {
        if (players.containsKey(id)) {
            return variables.get(id) + ".player()";
        }
        Unit unit = replayed.before().getOrDefault(id, replayed.units().get(id));
        if (unit != null && !variables.containsKey(id)) {
            String variable = variableFor(unit);
            steps.add(
                    unit.isPlayer()
                            ? "Unit %s = world.join(%s, %s, %s).player();"
                                    .formatted(variable, quoted(freeName(unit)), quoted(map), point(unit.position()))
                            : "Unit %s = world.zone(%s).spawn(%s, %s, %s);"
                                    .formatted(
                                            variable,
                                            quoted(map),
                                            quoted(unit.kind()),
                                            point(placeOf(unit, player, seenFrame)),
                                            quoted(unit.name())));
        } else if (unit != null) {
            steps.add(variables.get(id) + ".teleport(" + point(placeOf(unit, player, seenFrame)) + ");");
        }
        return variables.getOrDefault(id, "world.zone(" + quoted(map) + ").units().get(0)");
    }

    private String variableFor(Unit unit) {
        String letters = (unit.isPlayer() ? unit.name() : unit.kind())
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z]", "");
        return variables.computeIfAbsent(unit.id(), id -> (letters.isEmpty() ? "unit" : letters) + id);
    }

    private String source(ExportedTestFile file) {
        catchUpTo(frame);
        steps.add("");
        players.values()
                .forEach(player -> steps.add("assertEquals(0, %s.player().position().distanceTo(%s), 0.5);"
                        .formatted(variables.get(player.id()), point(player.position()))));
        steps.add(0, "TestWorld world = TestWorld.start(Path.of(\".\"));");
        return file.source(
                IMPORTS,
                "It had no server-only attributes and no timers, so set any that matter.",
                firstFrame,
                frame,
                steps);
    }
}
