package dev.ninegrid.simulation.audit;

import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.store.world.ZoneSave;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import java.util.List;
import java.util.Optional;

/**
 * Tells whether a crash has created or destroyed items. Returning to the last commit is no fault, and neither is the
 * loss or the return of what unsaved units hold of their own.
 */
public final class CrashAudit {
    private final CommitLedger ledger = new CommitLedger();
    private final UnsavedDepositCheck deposits = new UnsavedDepositCheck(ledger);
    private final UnsavedFlagCheck flags = new UnsavedFlagCheck(ledger);
    private final Findings findings;

    /** Receives what the audit finds. */
    @FunctionalInterface
    public interface Findings {
        /** The signature is equal for findings that have the same cause. */
        void report(String signature, String message);
    }

    public CrashAudit(Findings findings) {
        this.findings = findings;
    }

    /** Call while a zone commits. Run the result when that commit has landed. */
    public Runnable committed(Zone zone, ZoneSave save) {
        return ledger.committed(zone, save);
    }

    /**
     * Call just before a zone gets a request. Run the result as soon as the rules have handled it, and not at all if
     * the engine refused it by itself.
     */
    public Runnable requested(PlayerEntity player, Wire.Act act, GameVersion game) {
        Optional<Dialog> dialog = player.interactions().dialogOf(player);
        Optional<Unit> subject = player.zone()
                .unit(
                        act.hasInteraction()
                                ? player.interactions().viewOf(player).getUnit()
                                : act.getUnit());
        String option = act.getInteraction().getChoice().getOption();
        var observer = new RequestObserver(player, subject, game);
        return () -> {
            RequestObserver.Effects effects = observer.effects();
            deposits.note(player.name(), effects.changes());
            List<String> offered = player.interactions().dialogOf(player).stream()
                    .flatMap(next -> next.options().stream())
                    .map(Dialog.Option::id)
                    .toList();
            String name =
                    describe(act, dialog) + subject.map(CrashAudit::describe).orElse("");
            flags.note(new UnsavedFlagCheck.Request(player.name(), name, option, offered), effects, findings);
        };
    }

    private static String describe(Wire.Act act, Optional<Dialog> dialog) {
        if (act.hasArguments()) {
            return ("the command /" + act.getName() + " " + act.getArguments()).strip();
        } else if (!act.hasInteraction()) {
            return "the action '" + act.getName() + "'";
        }
        return dialog.map(open -> "the option '%s' of the dialog '%s'"
                        .formatted(act.getInteraction().getChoice().getOption(), open.handler()))
                .orElse("an exchange");
    }

    /** Only a saved unit keeps its id through a restart. */
    private static String describe(Unit subject) {
        return " at the " + subject.kind() + " '" + subject.name() + "'"
                + (((Entity) subject).isSaved() && !(subject instanceof Player) ? " (" + subject.id() + ")" : "");
    }

    /** Call with what the database holds after a crash, before the server starts again. */
    public void crashed(SavedItems rows) {
        ledger.differenceFrom(rows)
                .ifPresent(difference -> findings.report(
                        "inconsistent save",
                        "A crash has left a state that the world was never in: " + difference
                                + ". This is a bug in Ninegrid, and not in the game."));
        deposits.crashed(findings);
        flags.crashed();
    }

    /** Call after a clean stop. */
    public void stopped() {
        deposits.stopped();
        flags.stopped();
    }

    /** Call when the game's data or maps have changed. */
    public void filesChanged() {
        ledger.filesChanged();
    }

    static String remedyFor(AuditedChange unsaved) {
        return unsaved.holder() instanceof Entity entity && !entity.isPlayer() && !entity.isSaved()
                ? "Give the kind \"saved\": true in game.json."
                : "Declare the attribute with .saved().";
    }
}
