package dev.ninegrid.simulation.audit;

import dev.ninegrid.server.zone.entity.Entity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.ListIterator;
import java.util.Set;

/**
 * Finds items that a player has left in an unsaved place, and that a crash therefore destroys.
 *
 * <p>Spending an item looks much like depositing it. So a place counts only once it has also been seen to give the same
 * item back, one for one. A deposit is ignored if anything else that is saved changed with it, since the rules may keep
 * a record there, or if the unit has a timer, since it may be meant to vanish.
 */
final class UnsavedDepositCheck {
    private final List<Deposit> deposits = new ArrayList<>();
    private final Set<Stash> givingBack = new HashSet<>();
    private final CommitLedger ledger;

    /** A kind of place, and what is kept there. */
    private record Stash(String place, String asset) {}

    private record Deposit(String player, Stash stash, AuditedChange change, long amount, long mark) {
        boolean isIn(AuditedChange other) {
            return change.holder().equals(other.holder()) && change.name().equals(other.name());
        }

        boolean isHolderGone() {
            return change.holder() instanceof Entity entity && entity.isGone();
        }
    }

    UnsavedDepositCheck(CommitLedger ledger) {
        this.ledger = ledger;
    }

    void note(String player, List<AuditedChange> changes) {
        boolean mayBeRecorded = changes.stream().anyMatch(change -> change.saved() && !change.asset());
        for (AuditedChange asset : changes) {
            for (AuditedChange place : changes) {
                if (asset.asset()
                        && !place.saved()
                        && place.delta() == -asset.delta()
                        && (!place.isItem() || place.name().equals(asset.name()))) {
                    var stash = new Stash(place.describePlace(), asset.name());
                    if (asset.delta() > 0) {
                        givingBack.add(stash);
                        withdraw(place);
                    } else if (!mayBeRecorded && !mayVanish(place)) {
                        deposits.removeIf(Deposit::isHolderGone);
                        deposits.add(new Deposit(player, stash, place, place.delta(), ledger.mark()));
                    }
                }
            }
        }
    }

    private static boolean mayVanish(AuditedChange place) {
        return place.holder() instanceof Entity entity && !entity.isPlayer() && entity.hasTimers();
    }

    private void withdraw(AuditedChange place) {
        long left = -place.delta();
        for (ListIterator<Deposit> each = deposits.listIterator(); left > 0 && each.hasNext(); ) {
            Deposit deposit = each.next();
            if (deposit.isIn(place)) {
                if (deposit.amount() <= left) {
                    each.remove();
                } else {
                    each.set(new Deposit(
                            deposit.player(),
                            deposit.stash(),
                            deposit.change(),
                            deposit.amount() - left,
                            deposit.mark()));
                }
                left -= deposit.amount();
            }
        }
    }

    void crashed(CrashAudit.Findings findings) {
        deposits.stream()
                .filter(deposit -> givingBack.contains(deposit.stash())
                        && ledger.hasLandedSince(deposit.player(), deposit.mark())
                        && !deposit.isHolderGone()
                        && deposit.change().current() instanceof Integer held
                        && held >= deposit.amount())
                .findFirst()
                .ifPresent(lost -> findings.report(
                        "kept in " + lost.stash().place(),
                        ("A crash has destroyed %d %s. %s had put that into %s, which is not saved, and was saved"
                                        + " without it. %s")
                                .formatted(
                                        lost.amount(),
                                        lost.stash().asset(),
                                        lost.player(),
                                        lost.stash().place(),
                                        CrashAudit.remedyFor(lost.change()))));
        deposits.clear();
    }

    void stopped() {
        deposits.clear();
    }
}
