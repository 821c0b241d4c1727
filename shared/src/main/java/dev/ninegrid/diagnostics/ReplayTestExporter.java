package dev.ninegrid.diagnostics;

import static dev.ninegrid.diagnostics.JavaSource.quoted;

import dev.ninegrid.journal.Playhead;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Unit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Writes a stretch of a zone's recording as a JUnit test that runs it again from its checkpoint. The test stops after
 * each action, so that its reader has a place for assertions.
 */
final class ReplayTestExporter {
    private static final int MAX_STOPS = 50;

    private static final String IMPORTS = """
            import static org.junit.jupiter.api.Assertions.*;

            import dev.ninegrid.testkit.TestReplay;
            import java.nio.file.Path;
            import org.junit.jupiter.api.Test;
            """;

    private ReplayTestExporter() {}

    static String of(Recording recording, long first, long last, ExportedTestFile file) throws IOException {
        var lines = new ArrayList<String>();
        lines.add("TestReplay replay = TestReplay.start(Path.of(\".\"), Path.of(%s));"
                .formatted(quoted(file.excerptInProject())));
        List<String> stops = stopsBetween(recording, first, last);
        lines.addAll(stops.subList(Math.max(0, stops.size() - MAX_STOPS), stops.size()));
        lines.add("replay.advanceTo(" + last + "L);");
        lines.add("");
        lines.add("// Once you have fixed the rules, assert instead what should have happened,");
        lines.add("// with replay.player(name) and replay.zone().");
        lines.add("replay.assertSameAsRecorded();");
        return file.source(IMPORTS, "The zone starts with its recorded state.", first, last, lines);
    }

    private static List<String> stopsBetween(Recording recording, long first, long last) throws IOException {
        var stops = new ArrayList<String>();
        var playhead = new Playhead(recording);
        playhead.seekNumber(first);
        playhead.advanceToNumber(last, entry -> {
            // An action is carried out between two frames.
            long shownIn = playhead.replayed().number() + 1;
            if (entry.hasAct() && shownIn <= last) {
                stops.add("replay.advanceTo(%sL); // %s"
                        .formatted(shownIn, describe(entry, playhead.replayed().units())));
            }
        });
        return stops;
    }

    private static String describe(Entry entry, Map<Integer, Unit> units) {
        Wire.Act act = entry.getAct();
        String what = switch (act.getWithCase()) {
            case ARGUMENTS -> "typed the command " + quoted(act.getName());
            case INTERACTION, TRADE_WITH, DECLINE_TRADE -> "did " + JUnitTestExporter.callOfExchange(act);
            case UNIT -> "used " + quoted(act.getName()) + " on " + nameOf(act.getUnit(), units);
            case POINT, WITH_NOT_SET -> "used " + quoted(act.getName());
        };
        return nameOf(entry.getUnit(), units) + " " + what;
    }

    private static String nameOf(int id, Map<Integer, Unit> units) {
        Unit unit = units.get(id);
        return unit == null ? "#" + id : quoted(DebugText.name(unit));
    }
}
