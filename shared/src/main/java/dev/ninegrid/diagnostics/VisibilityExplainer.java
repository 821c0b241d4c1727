package dev.ninegrid.diagnostics;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains whether one unit sees another, and if not, why and since when. */
public final class VisibilityExplainer {
    private final ReplayedWorld replayed = new ReplayedWorld();
    private final String viewerName;
    private final String seenName;
    private @Nullable Unit viewer;
    private @Nullable Unit seen;
    private OptionalLong parted = OptionalLong.empty();
    private String departure = "";

    private VisibilityExplainer(String viewerName, String seenName) {
        this.viewerName = viewerName;
        this.seenName = seenName;
    }

    /**
     * Explains from the current state of both units. {@code parted} is the frame in which they last lost sight of each
     * other, if known.
     */
    public static String explain(Unit viewer, Unit seen, CellGrid grid, OptionalLong parted) {
        String one = DebugText.name(viewer);
        String other = DebugText.name(seen);
        if (viewer.cell().sees(seen.cell())) {
            return "%s does see %s: cell %s is among the nine round cell %s."
                    .formatted(one, other, seen.cell(), viewer.cell());
        }
        return "%1$s is in cell %3$s, and %2$s in cell %4$s, which is not among the nine round it. %5$s A unit changes cell only %6$s past the border.%7$s%8$s"
                .formatted(
                        one,
                        other,
                        viewer.cell(),
                        seen.cell(),
                        parted.isPresent()
                                ? other + " left " + one + "'s view in frame " + parted.getAsLong() + "."
                                : "They have not been in view of each other lately.",
                        DebugText.tiles(grid.margin()),
                        inMargin(viewer, grid),
                        inMargin(seen, grid));
    }

    private static String inMargin(Unit unit, CellGrid grid) {
        Cell under = grid.cellAt(unit.position());
        return under.equals(unit.cell())
                ? ""
                : " %s stands at %s, in that margin: over cell %s, but still counted to %s."
                        .formatted(DebugText.name(unit), DebugText.place(unit.position()), under, unit.cell());
    }

    /**
     * Explains from a journal. Each unit is given by its name, or by # and its id. The advice is appended if the
     * journal has no such unit.
     */
    public static String explain(List<Entry> entries, String viewer, String seen, String advice) {
        var explainer = new VisibilityExplainer(viewer, seen);
        Journal.inLastZone(entries).forEach(explainer::take);
        return explainer.answer(advice);
    }

    private void take(Entry entry) {
        if (!replayed.take(entry)) {
            return;
        }
        Unit one = find(viewer, viewerName);
        Unit other = find(seen, seenName);
        boolean saw = viewer != null
                && seen != null
                && replayed.before().containsKey(seen.id())
                && viewer.cell().sees(seen.cell());
        viewer = one != null ? one : viewer;
        if (other != null) {
            departure = "";
        } else if (seen != null && replayed.before().containsKey(seen.id())) {
            other = follow(seen);
        }
        seen = other != null ? other : seen;
        if (saw && viewer != null && seen != null && !viewer.cell().sees(seen.cell())) {
            parted = OptionalLong.of(replayed.number());
        }
    }

    private @Nullable Unit find(@Nullable Unit known, String typed) {
        Unit same = known == null ? null : replayed.units().get(known.id());
        return same != null
                ? same
                : DebugText.find(replayed.units().values(), typed).orElse(null);
    }

    /** A leave has no destination, so the unit is stepped once more to find it. */
    private Unit follow(Unit last) {
        Unit next = replayed.commandsFor(last.id())
                .reduce(last, (unit, command) -> command.applyTo(unit), (one, other) -> other)
                .step();
        next = next.inCell(grid().reassign(last.cell(), next.position()));
        Wire.Frame header = replayed.header();
        boolean beyond =
                header.hasCentre() && !WorldCodec.decodeCell(header.getCentre()).sees(next.cell());
        departure = beyond
                ? ""
                : "%s went out of %s in frame %d, from cell %s%s"
                        .formatted(
                                DebugText.name(last),
                                replayed.played().getState() ? "view" : "the zone",
                                replayed.number(),
                                last.cell(),
                                replayed.played().getState()
                                        ? ". State sync does not tell where to."
                                        : last.isPlayer()
                                                ? ", by logging out or through a portal."
                                                : ": the rules removed it.");
        return next;
    }

    private CellGrid grid() {
        return new CellGrid(replayed.map().getCellSize());
    }

    private String answer(String advice) {
        if (viewer == null || seen == null) {
            return "Nobody called '" + PlayerText.excerpt(viewer == null ? viewerName : seenName)
                    + "' has been in this view in the last two minutes. " + advice;
        }
        if (!departure.isEmpty()) {
            return departure;
        }
        return explain(viewer, seen, grid(), parted)
                + Stream.of(viewer, seen)
                        .filter(unit -> !replayed.units().containsKey(unit.id()))
                        .map(unit -> " That is where " + DebugText.name(unit) + " was last seen.")
                        .collect(Collectors.joining());
    }
}
