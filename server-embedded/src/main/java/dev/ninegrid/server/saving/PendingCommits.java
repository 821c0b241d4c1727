package dev.ninegrid.server.saving;

import dev.ninegrid.server.store.world.OutgoingMail;
import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.store.world.ReturnedMail;
import dev.ninegrid.server.store.world.SavedUnit;
import dev.ninegrid.server.store.world.WorldCommit;
import dev.ninegrid.server.store.world.ZoneSave;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The commits that are waiting for the database. Only the latest state of each player and unit is kept.
 *
 * <p>Commits that share a claim are merged into one group, which is written or refused as a whole. A player who moves
 * from one zone to another therefore ties the two zones' commits together until the database has both.
 */
final class PendingCommits {
    private final Map<ClaimKey, CommitGroup> byClaim = new HashMap<>();
    private final Set<CommitGroup> groups = new LinkedHashSet<>();

    /** One claim of one player or zone. */
    private record ClaimKey(boolean isZone, long id, long fencingToken) {}

    record PendingMessage(
            long number,
            WorldStore.AddressedMail envelope,
            @Nullable ReturnedMail ifNoAccount,
            WorldStore.CommitListener sender) {}

    record PendingSave(PlayerSave save, WorldStore.CommitListener zone) {}

    static final class CommitGroup {
        private final Set<WorldStore.CommitListener> listeners = new LinkedHashSet<>();
        private final List<PendingMessage> messages = new ArrayList<>();
        private final Map<ClaimKey, PendingSave> players = new LinkedHashMap<>();
        private final Map<ClaimKey, ZoneChanges> zones = new LinkedHashMap<>();

        private Stream<ClaimKey> keys() {
            return Stream.concat(players.keySet().stream(), zones.keySet().stream());
        }

        Set<WorldStore.CommitListener> listeners() {
            return Collections.unmodifiableSet(listeners);
        }

        List<PendingMessage> messages() {
            return Collections.unmodifiableList(messages);
        }

        Collection<PendingSave> players() {
            return players.values();
        }

        private void addAll(CommitGroup later) {
            listeners.addAll(later.listeners);
            messages.addAll(later.messages);
            later.players.forEach((key, saved) -> players.merge(
                    key, saved, (before, now) -> new PendingSave(before.save().then(now.save()), now.zone())));
            later.zones.forEach((key, changes) -> zones.merge(key, changes, ZoneChanges::addAll));
        }

        WorldCommit toCommit() {
            return new WorldCommit(
                    players.values().stream().map(PendingSave::save).toList(),
                    zones.entrySet().stream()
                            .map(zone -> zone.getValue().toSave(zone.getKey()))
                            .toList(),
                    messages.stream()
                            .map(sent -> new OutgoingMail(
                                    sent.number(),
                                    sent.envelope().game(),
                                    sent.envelope().recipient(),
                                    sent.envelope().mail().encode(),
                                    sent.ifNoAccount()))
                            .toList());
        }
    }

    private static final class ZoneChanges {
        private final Map<Integer, SavedUnit> units = new LinkedHashMap<>();
        private final Set<Integer> removedUnits;
        private final Set<Long> settledMessages;
        private @Nullable Map<String, String> data;
        private ZoneSave.AfterSave then;

        ZoneChanges(ZoneSave save) {
            save.units().forEach(unit -> units.put(unit.id(), unit));
            removedUnits = new HashSet<>(save.removedUnits());
            settledMessages = new HashSet<>(save.settledMessages());
            data = save.data();
            then = save.then();
        }

        ZoneChanges addAll(ZoneChanges later) {
            later.removedUnits.forEach(units::remove);
            removedUnits.addAll(later.removedUnits);
            settledMessages.addAll(later.settledMessages);
            units.putAll(later.units);
            data = later.data == null ? data : later.data;
            then = later.then;
            return this;
        }

        ZoneSave toSave(ClaimKey key) {
            return new ZoneSave(
                    key.id(),
                    key.fencingToken(),
                    data,
                    List.copyOf(units.values()),
                    removedUnits,
                    settledMessages,
                    then);
        }
    }

    /** @param firstNumber the sequence number for the first of the commit's messages */
    void add(WorldStore.ChangeSet changes, WorldStore.CommitListener listener, long firstNumber) {
        var group = new CommitGroup();
        group.listeners.add(listener);
        changes.players()
                .forEach(save -> group.players.put(
                        new ClaimKey(false, save.accountId(), save.fencingToken()), new PendingSave(save, listener)));
        ZoneSave zone = changes.zone();
        if (zone != null) {
            group.zones.put(new ClaimKey(true, zone.zoneId(), zone.fencingToken()), new ZoneChanges(zone));
        }
        changes.messages()
                .forEach(envelope -> group.messages.add(new PendingMessage(
                        firstNumber + group.messages.size(),
                        envelope,
                        zone == null ? null : envelope.returnedTo(zone.zoneId()),
                        listener)));
        add(group);
    }

    void addAll(PendingCommits later) {
        later.groups.forEach(this::add);
    }

    private void add(CommitGroup later) {
        List<CommitGroup> earlier = later.keys()
                .map(byClaim::get)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        CommitGroup merged = earlier.isEmpty() ? new CommitGroup() : earlier.get(0);
        Stream.concat(earlier.stream().skip(1), Stream.of(later)).forEach(other -> {
            groups.remove(other);
            merged.addAll(other);
            other.keys().forEach(key -> byClaim.put(key, merged));
        });
        groups.add(merged);
    }

    List<CommitGroup> groups() {
        return List.copyOf(groups);
    }

    boolean isEmpty() {
        return groups.isEmpty();
    }

    int playerCount() {
        return groups.stream().mapToInt(group -> group.players.size()).sum();
    }
}
