package dev.ninegrid.server.saving;

import dev.ninegrid.server.store.Commit;
import dev.ninegrid.server.store.OutgoingMessage;
import dev.ninegrid.server.store.ReturnedMessage;
import dev.ninegrid.server.store.Save;
import dev.ninegrid.server.store.SavedUnit;
import dev.ninegrid.server.store.ZoneSave;
import java.util.ArrayList;
import java.util.Collection;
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
 * The changes that wait for the database, with only the latest state of each player and unit.
 *
 * <p>Changes that have a claim in common are merged into one group, which is written whole or refused whole. So a player who
 * has gone from one zone to another ties the two together until the database has both.
 */
final class PendingCommits {
    private final Map<Fence, Group> byFence = new HashMap<>();
    private final Set<Group> groups = new LinkedHashSet<>();

    /** One claim of one player or zone. */
    private record Fence(boolean isZone, long id, long epoch) {}

    record Sent(
            long number, Keeper.Envelope envelope, @Nullable ReturnedMessage ifNoAccount, Keeper.Listener sender) {}

    record Saved(Save save, Keeper.Listener zone) {}

    static final class Group {
        final Set<Keeper.Listener> listeners = new LinkedHashSet<>();
        final List<Sent> messages = new ArrayList<>();
        private final Map<Fence, Saved> players = new LinkedHashMap<>();
        private final Map<Fence, ZoneChanges> zones = new LinkedHashMap<>();

        private Stream<Fence> fences() {
            return Stream.concat(players.keySet().stream(), zones.keySet().stream());
        }

        Collection<Saved> players() {
            return players.values();
        }

        private void addAll(Group later) {
            listeners.addAll(later.listeners);
            messages.addAll(later.messages);
            later.players.forEach((fence, saved) -> players.merge(
                    fence, saved, (before, now) -> new Saved(before.save().then(now.save()), now.zone())));
            later.zones.forEach((fence, changes) -> zones.merge(fence, changes, ZoneChanges::addAll));
        }

        Commit toCommit() {
            return new Commit(
                    players.values().stream().map(Saved::save).toList(),
                    zones.entrySet().stream()
                            .map(zone -> zone.getValue().toSave(zone.getKey()))
                            .toList(),
                    messages.stream()
                            .map(sent -> new OutgoingMessage(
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
        private ZoneSave.Then then;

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

        ZoneSave toSave(Fence fence) {
            return new ZoneSave(
                    fence.id(), fence.epoch(), data, List.copyOf(units.values()), removedUnits, settledMessages, then);
        }
    }

    /** @param firstNumber for the first of its messages */
    void add(Keeper.Changes changes, Keeper.Listener listener, long firstNumber) {
        var group = new Group();
        group.listeners.add(listener);
        changes.players()
                .forEach(save ->
                        group.players.put(new Fence(false, save.accountId(), save.epoch()), new Saved(save, listener)));
        ZoneSave zone = changes.zone();
        if (zone != null) {
            group.zones.put(new Fence(true, zone.zoneId(), zone.epoch()), new ZoneChanges(zone));
        }
        changes.messages()
                .forEach(envelope -> group.messages.add(new Sent(
                        firstNumber + group.messages.size(),
                        envelope,
                        zone == null ? null : envelope.returnedTo(zone.zoneId()),
                        listener)));
        add(group);
    }

    void addAll(PendingCommits later) {
        later.groups.forEach(this::add);
    }

    private void add(Group later) {
        List<Group> earlier = later.fences()
                .map(byFence::get)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        Group merged = earlier.isEmpty() ? new Group() : earlier.get(0);
        Stream.concat(earlier.stream().skip(1), Stream.of(later)).forEach(other -> {
            groups.remove(other);
            merged.addAll(other);
            other.fences().forEach(fence -> byFence.put(fence, merged));
        });
        groups.add(merged);
    }

    List<Group> groups() {
        return List.copyOf(groups);
    }

    boolean isEmpty() {
        return groups.isEmpty();
    }

    int playerCount() {
        return groups.stream().mapToInt(group -> group.players.size()).sum();
    }
}
