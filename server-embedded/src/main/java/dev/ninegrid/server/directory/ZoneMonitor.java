package dev.ninegrid.server.directory;

import dev.ninegrid.server.link.ZoneMessage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds players who are stuck: loading for too long, in a stalled zone, or in a transfer that was lost. */
final class ZoneMonitor {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneMonitor.class);
    private static final int SECONDS_TO_LOAD = 30;
    private static final int SECONDS_BETWEEN_AUDITS = 5;

    private final ZoneInstances instances;
    private final OnlinePlayers onlinePlayers;
    private final Executor loop;
    private final Consumer<OnlinePlayer> onOverdue;
    private final Consumer<OnlinePlayer> onMissing;
    private long seconds;

    /** A player's stay in one zone. */
    private record ZoneStay(OnlinePlayer online, int departures) {
        boolean lasts() {
            return online.departures == departures;
        }
    }

    /**
     * Does nothing until {@link #tick} is called.
     *
     * @param onOverdue gets a player whose loading has taken too long
     * @param onMissing gets a player who is not in the zone that should have them
     */
    ZoneMonitor(
            ZoneInstances instances,
            OnlinePlayers onlinePlayers,
            Executor loop,
            Consumer<OnlinePlayer> onOverdue,
            Consumer<OnlinePlayer> onMissing) {
        this.instances = instances;
        this.onlinePlayers = onlinePlayers;
        this.loop = loop;
        this.onOverdue = onOverdue;
        this.onMissing = onMissing;
    }

    /** Call once a second. */
    void tick() {
        boolean auditIsDue = ++seconds % SECONDS_BETWEEN_AUDITS == 0;
        var byInstance = new LinkedHashMap<ZoneInstance, List<OnlinePlayer>>();
        for (OnlinePlayer online : onlinePlayers.all()) {
            online.secondsLoading = online.instance == null ? online.secondsLoading + 1 : 0;
            if (online.instance != null) {
                byInstance
                        .computeIfAbsent(online.instance, first -> new ArrayList<>())
                        .add(online);
            } else if (online.secondsLoading > SECONDS_TO_LOAD) {
                LOG.error(
                        "'{}' could not be loaded within {} s, and is turned away.",
                        online.identity().name(),
                        SECONDS_TO_LOAD);
                onOverdue.accept(online);
            }
        }
        for (ZoneInstance instance : instances.all()) {
            List<OnlinePlayer> players = byInstance.getOrDefault(instance, List.of());
            announceStall(instance, players);
            if (auditIsDue && !players.isEmpty() && !instance.isBeingAudited) {
                audit(instance, players);
            }
        }
    }

    private static void announceStall(ZoneInstance instance, List<OnlinePlayer> players) {
        boolean stalled = instance.zone.isStalled();
        if (stalled && !instance.stallAnnounced) {
            players.forEach(online -> online.connection().warn(ZoneMessage.NOT_ANSWERING));
        }
        instance.stallAnnounced = stalled;
    }

    /**
     * Compares the zone's player count with the directory's. A zone answers after it has admitted the players sent to
     * it, and after it has reported those who left. So every player whom the directory has had there from question to
     * answer must be in the count. This detects a transfer that failed at any step, and never mistakes a slow one for
     * lost.
     */
    private void audit(ZoneInstance instance, List<OnlinePlayer> players) {
        List<ZoneStay> stays = players.stream()
                .map(online -> new ZoneStay(online, online.departures))
                .toList();
        instance.isBeingAudited = true;
        var unused = instance.zone
                .countPlayers()
                .whenCompleteAsync(
                        (count, unanswered) -> {
                            instance.isBeingAudited = false;
                            List<ZoneStay> lasting =
                                    stays.stream().filter(ZoneStay::lasts).toList();
                            if (unanswered == null && count < lasting.size()) {
                                lasting.forEach(stay -> lookFor(stay, instance));
                            }
                        },
                        loop);
    }

    private void lookFor(ZoneStay stay, ZoneInstance instance) {
        var unused = instance.zone
                .itemsOf(stay.online().identity())
                .thenAcceptAsync(
                        found -> {
                            if (found.isEmpty() && stay.lasts()) {
                                LOG.error(
                                        "'{}' was lost on the way into or out of the zone {}, and is loaded again as last saved.",
                                        stay.online().identity().name(),
                                        instance.title());
                                onMissing.accept(stay.online());
                            }
                        },
                        loop);
    }
}
