package dev.ninegrid.diagnostics;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Explains whether one unit sees another, and if not, why and since when. */
public final class VisibilityExplainer {
    private final ReplayedWorld replayed = new ReplayedWorld();
    private final String viewerName;
    private final String seenName;
    private @Nullable Unit viewer;
    private @Nullable Unit seen;
    private OptionalLong parted = OptionalLong.empty();
    private UserMessage departure = UserMessage.EMPTY;

    private VisibilityExplainer(String viewerName, String seenName) {
        this.viewerName = viewerName;
        this.seenName = seenName;
    }

    /**
     * Explains from the current state of both units. {@code parted} is the frame in which they last lost sight of each
     * other, if known.
     */
    public static UserMessage explain(Unit viewer, Unit seen, CellGrid grid, OptionalLong parted) {
        String one = DebugText.name(viewer);
        String other = DebugText.name(seen);
        if (viewer.cell().sees(seen.cell())) {
            return UserMessage.sentences(
                    UserMessage.of(
                            "%s does see %s: cell %s is among the nine round cell %s.",
                            one, other, seen.cell(), viewer.cell()),
                    seen.hidden() ? onlyForItsParty(seen) : UserMessage.EMPTY);
        }
        return UserMessage.sentences(
                UserMessage.of(
                        "%s is in cell %s, and %s in cell %s, which is not among the nine round it.",
                        one, viewer.cell(), other, seen.cell()),
                parted.isPresent()
                        ? UserMessage.of("%s left %s's view in frame %d.", other, one, parted.getAsLong())
                        : UserMessage.of("They have not been in view of each other lately."),
                UserMessage.of("A unit changes cell only %s past the border.", DebugText.tiles(grid.margin())),
                inMargin(viewer, grid),
                inMargin(seen, grid));
    }

    /** Explains why a viewer outside the unit's audience does not see it, given the flag that hides it. */
    public static UserMessage explainHidden(Unit viewer, Unit seen, String flag) {
        return UserMessage.sentences(
                UserMessage.of("%s is hidden, because its flag '%s' is set.", DebugText.name(seen), flag),
                seen.isPlayer()
                        ? UserMessage.of(
                                "Only its own player and their party see it, and %s is not in that party.",
                                DebugText.name(viewer))
                        : UserMessage.of("It is nobody's own unit, so no player sees it."));
    }

    private static UserMessage onlyForItsParty(Unit seen) {
        return UserMessage.of("%s is hidden, so only its own player and their party see it.", DebugText.name(seen));
    }

    private static UserMessage inMargin(Unit unit, CellGrid grid) {
        Cell under = grid.cellAt(unit.position());
        return under.equals(unit.cell())
                ? UserMessage.EMPTY
                : UserMessage.of(
                        "%s stands at %s, in that margin: over cell %s, but still counted to %s.",
                        DebugText.name(unit), DebugText.place(unit.position()), under, unit.cell());
    }

    /**
     * Explains from a journal. Each unit is given by its name, or by # and its id. The advice is appended if the
     * journal has no such unit.
     */
    public static UserMessage explain(List<Entry> entries, String viewer, String seen, UserMessage advice) {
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
            departure = UserMessage.EMPTY;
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
        departure = beyond ? UserMessage.EMPTY : departureOf(last);
        return next;
    }

    private UserMessage departureOf(Unit last) {
        String name = DebugText.name(last);
        if (replayed.played().getState()) {
            return UserMessage.of(
                    "%s went out of view in frame %d, from cell %s. State sync does not tell where to.",
                    name, replayed.number(), last.cell());
        }
        return UserMessage.sentences(
                last.isPlayer()
                        ? UserMessage.of(
                                "%s went out of the zone in frame %d, from cell %s, by logging out or through a portal.",
                                name, replayed.number(), last.cell())
                        : UserMessage.of(
                                "%s went out of the zone in frame %d, from cell %s: the rules removed it.",
                                name, replayed.number(), last.cell()),
                UserMessage.of("A unit that becomes hidden looks the same to a client. Only the server can tell."));
    }

    private CellGrid grid() {
        return new CellGrid(replayed.map().getCellSize());
    }

    private UserMessage answer(UserMessage advice) {
        if (viewer == null || seen == null) {
            return UserMessage.of(
                    "Nobody called '%s' has been in this view in the last two minutes. %s",
                    UntrustedText.excerpt(viewer == null ? viewerName : seenName), advice);
        }
        if (!departure.isEmpty()) {
            return departure;
        }
        if (seen.hidden() && viewer.id() != replayed.viewer() && viewer.id() != seen.id()) {
            // A journal does not tell who is in which party.
            return onlyForItsParty(seen);
        }
        return UserMessage.sentences(
                explain(viewer, seen, grid(), parted), noteIfOutOfView(viewer), noteIfOutOfView(seen));
    }

    private UserMessage noteIfOutOfView(Unit unit) {
        return replayed.units().containsKey(unit.id())
                ? UserMessage.EMPTY
                : UserMessage.of("That is where %s was last seen.", DebugText.name(unit));
    }
}
