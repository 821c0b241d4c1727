package dev.ninegrid.server.atlas;

import dev.ninegrid.server.link.ZoneMessage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes sure that no player waits for ever, or in silence: not for the database, not in a zone that has stalled, and not
 * in a transfer that has been lost on the way.
 */
final class ZoneMonitor {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneMonitor.class);
    private static final int SECONDS_TO_LOAD = 30;
    private static final int SECONDS_BETWEEN_AUDITS = 5;

    private final Instances instances;
    private final Visits visits;
    private final Executor loop;
    private final Consumer<Visit> onOverdue;
    private final Consumer<Visit> onMissing;
    private long seconds;

    /** A player's stay in one zone. */
    private record Stay(Visit visit, int departures) {
        boolean lasts() {
            return visit.departures == departures;
        }
    }

    /**
     * Watches nothing until it is ticked.
     *
     * @param onOverdue gets a player whose loading has taken too long
     * @param onMissing gets one who is not in the zone that should have them
     */
    ZoneMonitor(
            Instances instances, Visits visits, Executor loop, Consumer<Visit> onOverdue, Consumer<Visit> onMissing) {
        this.instances = instances;
        this.visits = visits;
        this.loop = loop;
        this.onOverdue = onOverdue;
        this.onMissing = onMissing;
    }

    /** Call once a second. */
    void tick() {
        boolean auditIsDue = ++seconds % SECONDS_BETWEEN_AUDITS == 0;
        var byInstance = new LinkedHashMap<Instance, List<Visit>>();
        for (Visit visit : visits.all()) {
            visit.secondsLoading = visit.instance == null ? visit.secondsLoading + 1 : 0;
            if (visit.instance != null) {
                byInstance
                        .computeIfAbsent(visit.instance, first -> new ArrayList<>())
                        .add(visit);
            } else if (visit.secondsLoading > SECONDS_TO_LOAD) {
                LOG.error(
                        "'{}' could not be loaded within {} s, and is turned away.",
                        visit.identity.name(),
                        SECONDS_TO_LOAD);
                onOverdue.accept(visit);
            }
        }
        for (Instance instance : instances.all()) {
            List<Visit> players = byInstance.getOrDefault(instance, List.of());
            tellOfStall(instance, players);
            if (auditIsDue && !players.isEmpty() && !instance.isBeingAudited) {
                audit(instance, players);
            }
        }
    }

    private static void tellOfStall(Instance instance, List<Visit> players) {
        boolean stalled = instance.zone.isStalled();
        if (stalled && !instance.stallIsTold) {
            players.forEach(visit -> visit.wishes.seat().warn(ZoneMessage.NOT_ANSWERING));
        }
        instance.stallIsTold = stalled;
    }

    /**
     * A zone answers after it has taken in those who were sent to it, and after the news of those who have left it. So
     * whoever has been there from the question to the answer must be in its count. That finds any transfer that has
     * failed, at whichever step, and takes no slow one for lost.
     */
    private void audit(Instance instance, List<Visit> players) {
        List<Stay> stays =
                players.stream().map(visit -> new Stay(visit, visit.departures)).toList();
        instance.isBeingAudited = true;
        var unused = instance.zone
                .countPlayers()
                .whenCompleteAsync(
                        (count, unanswered) -> {
                            instance.isBeingAudited = false;
                            List<Stay> lasting =
                                    stays.stream().filter(Stay::lasts).toList();
                            if (unanswered == null && count < lasting.size()) {
                                lasting.forEach(stay -> lookFor(stay, instance));
                            }
                        },
                        loop);
    }

    private void lookFor(Stay stay, Instance instance) {
        var unused = instance.zone
                .itemsOf(stay.visit().identity)
                .thenAcceptAsync(
                        found -> {
                            if (found.isEmpty() && stay.lasts()) {
                                LOG.error(
                                        "'{}' was lost on the way into or out of the zone {}, and is loaded again as last saved.",
                                        stay.visit().identity.name(),
                                        instance.title());
                                onMissing.accept(stay.visit());
                            }
                        },
                        loop);
    }
}
