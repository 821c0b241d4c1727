package dev.ninegrid.simulation.audit;

import dev.ninegrid.server.zone.entity.Entity;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds a reward that only an unsaved attribute keeps from being paid twice, and that a crash therefore pays again.
 *
 * <p>Many rewards are meant to be repeated, so it reports only what it has seen in full. A request paid the player, cost
 * nothing, drew no random number, and changed nothing else but unsaved attributes of the player or of a saved unit. Tried again, it did
 * nothing or was no longer offered. The payment was saved, the server crashed, and the same request paid the same again.
 */
final class UnsavedFlagCheck {
    private final Map<Claim, Payment> payments = new HashMap<>();

    /** The requests that have paid without setting a flag. */
    private final Set<String> repeatable = new HashSet<>();

    /** Each player's last request, which has opened the dialog that they answer next. */
    private final Map<String, String> lastRequests = new HashMap<>();

    private final CommitLedger ledger;

    /**
     * A request that the rules have handled.
     *
     * @param name equal for requests that ask the same of the same unit
     * @param option the dialog's option that it chose; empty for other requests
     * @param offered the options of the dialog that is open after it
     */
    record Request(String player, String name, String option, List<String> offered) {}

    private record Claim(String player, String request) {}

    private static final class Payment {
        final Map<String, Long> gains;
        final List<AuditedChange> flags;
        final String opener;
        final String option;
        final long mark;
        boolean isGuarded;
        boolean hasOutlivedCrash;

        Payment(Map<String, Long> gains, List<AuditedChange> flags, String opener, String option, long mark) {
            this.gains = gains;
            this.flags = flags;
            this.opener = opener;
            this.option = option;
            this.mark = mark;
        }
    }

    UnsavedFlagCheck(CommitLedger ledger) {
        this.ledger = ledger;
    }

    void note(Request request, RequestObserver.Effects effects, CrashAudit.Findings findings) {
        String opener = Objects.requireNonNullElse(lastRequests.put(request.player(), request.name()), "");
        var claim = new Claim(request.player(), request.name());
        var gains = new TreeMap<String, Long>();
        effects.changes().stream()
                .filter(change -> change.asset() && change.delta() > 0)
                .forEach(change -> gains.put(change.name(), change.delta()));
        if (gains.isEmpty()) {
            noteRepeat(request, effects);
            return;
        }
        Payment earlier = payments.remove(claim);
        List<AuditedChange> flags = effects.changes().stream()
                .filter(change -> !change.asset() || change.delta() < 0)
                .toList();
        if (flags.isEmpty() || effects.hasOtherEffects() || !flags.stream().allMatch(UnsavedFlagCheck::isFlag)) {
            repeatable.add(request.name());
        }
        if (repeatable.contains(request.name())) {
            return;
        }
        if (earlier != null && earlier.hasOutlivedCrash && earlier.gains.equals(gains)) {
            AuditedChange flag = flags.get(0);
            findings.report(
                    "paid from " + flag.describePlace(),
                    ("A crash has created %s. %s was paid that for %s, which is meant to pay once. The payment was"
                                    + " saved but %s was not, so after the crash it paid again. %s")
                            .formatted(
                                    gains,
                                    request.player(),
                                    request.name(),
                                    flag.describePlace(),
                                    CrashAudit.remedyFor(flag)));
        }
        payments.put(claim, new Payment(gains, flags, opener, request.option(), ledger.mark()));
    }

    /** A unit that is not saved comes back new after a restart, and may well pay again. So may a zone. */
    private static boolean isFlag(AuditedChange change) {
        return !change.saved()
                && !change.isItem()
                && change.before().equals(change.initial())
                && change.holder() instanceof Entity entity
                && (entity.isPlayer() || entity.isSaved());
    }

    private void noteRepeat(Request request, RequestObserver.Effects effects) {
        payments.forEach((claim, payment) -> {
            boolean didNothing =
                    claim.request().equals(request.name()) && effects.changes().isEmpty() && !effects.hasOtherEffects();
            boolean isWithheld = !payment.option.isEmpty()
                    && payment.opener.equals(request.name())
                    && !request.offered().contains(payment.option);
            if (claim.player().equals(request.player()) && (didNothing || isWithheld)) {
                payment.isGuarded = true;
            }
        });
    }

    void crashed() {
        payments.forEach((claim, payment) -> payment.hasOutlivedCrash |= payment.isGuarded
                && ledger.hasLandedSince(claim.player(), payment.mark)
                && payment.flags.stream().allMatch(flag -> flag.current().equals(flag.after())));
        stopped();
    }

    void stopped() {
        payments.values().removeIf(payment -> !payment.hasOutlivedCrash);
    }
}
