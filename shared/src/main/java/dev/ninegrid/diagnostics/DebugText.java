package dev.ninegrid.diagnostics;

import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Formats units, distances, times and commands for diagnostic text. */
public final class DebugText {
    private DebugText() {}

    public static String name(Unit unit) {
        return UntrustedText.clean(
                unit.isPlayer() ? unit.name() : (unit.name().isEmpty() ? unit.kind() : unit.name()) + " #" + unit.id());
    }

    /** Finds a unit by its name, ignoring case, or by # and its id, which may follow a name. */
    public static Optional<Unit> find(Collection<Unit> units, String typed) {
        String key = UntrustedText.nameKey(typed);
        return units.stream()
                .filter(unit ->
                        unit.isPlayer() && UntrustedText.nameKey(unit.name()).equals(key))
                .findFirst()
                .or(() -> units.stream()
                        .filter(unit -> key.endsWith("#" + unit.id()) || key.equals(Integer.toString(unit.id())))
                        .findFirst())
                .or(() -> units.stream()
                        .filter(unit -> !key.isEmpty()
                                && UntrustedText.nameKey(unit.name()).equals(key))
                        .min(Comparator.comparingInt(Unit::id)));
    }

    public static UserMessage tiles(long distance) {
        return UserMessage.of("%.2f tiles", (double) distance / Position.PER_TILE);
    }

    public static String millis(long micros) {
        return String.format(Locale.ROOT, Math.abs(micros) < 9_950 ? "%.1f ms" : "%,.0f ms", micros / 1e3);
    }

    /** As 1:02.3, or 1:00:02.3. */
    public static String clock(long micros) {
        Duration time = Duration.of(micros, ChronoUnit.MICROS);
        return String.format(
                Locale.ROOT,
                time.toHours() > 0 ? "%d:%02d:%02d.%d" : "%2$d:%3$02d.%4$d",
                time.toHours(),
                time.toMinutesPart(),
                time.toSecondsPart(),
                time.toMillisPart() / 100);
    }

    public static String place(Position position) {
        return String.format(Locale.ROOT, "(%.2f, %.2f)", position.tileX(), position.tileY());
    }

    public static String count(long count, String thing) {
        return String.format(Locale.ROOT, "%,d %s%s", count, thing, count == 1 ? "" : "s");
    }

    public static String path(List<Position> waypoints) {
        return waypoints.stream().map(DebugText::place).collect(Collectors.joining(" \u2192 "));
    }

    public static UserMessage speed(int distanceInFrame) {
        return UserMessage.of("%.1f tiles/s", (double) distanceInFrame * FrameRate.PER_SECOND / Position.PER_TILE);
    }

    /** The command's kind, in lower case. */
    public static String kindOf(Command command) {
        return command.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    /** Describes a command, without naming its unit. */
    public static UserMessage of(Command command) {
        return describe(command).map(UntrustedText::clean);
    }

    private static UserMessage describe(Command command) {
        if (command instanceof Command.Walk walk) {
            return UserMessage.of("walk to %s at %s", path(walk.waypoints()), speed(walk.speed()));
        } else if (command instanceof Command.Extend extend) {
            return UserMessage.of("extend by %s", path(extend.waypoints()));
        } else if (command instanceof Command.Push push) {
            return UserMessage.of("push to %s", path(push.waypoints()));
        } else if (command instanceof Command.Pace pace) {
            return UserMessage.of("pace %s", speed(pace.speed()));
        } else if (command instanceof Command.Away away) {
            return away.away() ? UserMessage.of("away") : UserMessage.of("away no more");
        } else if (command instanceof Command.Face face) {
            return UserMessage.of("face %d°", face.facing());
        } else if (command instanceof Command.Place placed) {
            return UserMessage.of("place at %s", place(placed.position()));
        } else if (command instanceof Command.Assign assign) {
            return assign.value() == null
                    ? UserMessage.of("assign %s = nothing", assign.name())
                    : UserMessage.of("assign %s = %s", assign.name(), assign.value());
        } else if (command instanceof Command.Show show) {
            return UserMessage.of("show %s", show.effect() + (show.text().isEmpty() ? "" : " \"" + show.text() + "\""));
        }
        return UserMessage.of("stop");
    }
}
