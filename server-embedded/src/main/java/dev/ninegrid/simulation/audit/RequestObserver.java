package dev.ninegrid.simulation.audit;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Unit;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.zone.entity.AttributeHolder;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.external.ZoneRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds what one request changes, by comparing before and after. It watches the player, the zone, the unit that the
 * request is about, and all units that have items.
 */
final class RequestObserver {
    private final Map<AttributeHolder, State> before = new LinkedHashMap<>();
    private final PlayerEntity player;
    private final GameVersion game;
    private final long randomBefore;

    private record State(Map<String, Object> values, Map<String, Integer> items, Set<String> timers) {
        static State of(AttributeHolder holder) {
            return new State(
                    new HashMap<>(holder.ownValues()),
                    holder instanceof Entity entity ? SavedItems.of(entity) : Map.of(),
                    holder.timersLeft().keySet());
        }
    }

    /**
     * What a request has done.
     *
     * @param hasOtherEffects whether it has also started a timer, removed a unit that was watched, or drawn a random number
     */
    record Effects(List<AuditedChange> changes, boolean hasOtherEffects) {}

    RequestObserver(PlayerEntity player, Optional<Unit> subject, GameVersion game) {
        this.player = player;
        this.game = game;
        randomBefore = randomState();
        watch(player);
        watch((AttributeHolder) player.zone());
        subject.ifPresent(unit -> watch((Entity) unit));
        itemHolders().forEach(this::watch);
    }

    private long randomState() {
        return ((ZoneRandom) player.zone().random()).state();
    }

    private void watch(AttributeHolder holder) {
        before.computeIfAbsent(holder, State::of);
    }

    private Stream<Entity> itemHolders() {
        return player.zone().units().stream()
                .map(Entity.class::cast)
                .filter(entity -> entity.hasItems() && !entity.isPlayer());
    }

    /** Call once the request has been handled. */
    Effects effects() {
        // A unit that has got its first items was not watched, so only its items can be compared.
        itemHolders()
                .filter(entity -> !before.containsKey(entity))
                .forEach(entity -> before.put(entity, new State(entity.ownValues(), Map.of(), Set.of())));
        var changes = new ArrayList<AuditedChange>();
        boolean hasOtherEffects = randomState() != randomBefore;
        for (Map.Entry<AttributeHolder, State> watched : before.entrySet()) {
            AttributeHolder holder = watched.getKey();
            State then = watched.getValue();
            boolean isGone = holder instanceof Entity entity && entity.isGone();
            State now = isGone ? new State(then.values(), Map.of(), Set.of()) : State.of(holder);
            hasOtherEffects |= isGone || !then.timers().containsAll(now.timers());
            compare(holder, true, then.items(), now.items(), changes);
            compare(holder, false, then.values(), now.values(), changes);
        }
        return new Effects(changes, hasOtherEffects);
    }

    private void compare(
            AttributeHolder holder,
            boolean areItems,
            Map<String, ?> then,
            Map<String, ?> now,
            List<AuditedChange> changes) {
        if (then.equals(now)) {
            return;
        }
        var names = new TreeSet<>(then.keySet());
        names.addAll(now.keySet());
        boolean holderIsSaved = !(holder instanceof Entity entity) || entity.isPlayer() || entity.isSaved();
        for (String name : names) {
            Attribute<?> attribute = areItems ? null : game.rules().attribute(name);
            Object initial =
                    attribute == null ? 0 : holder.initialValues().getOrDefault(name, attribute.defaultValue());
            Object from = Objects.requireNonNullElse(then.get(name), initial);
            Object to = Objects.requireNonNullElse(now.get(name), initial);
            if (!from.equals(to)) {
                boolean saved = holderIsSaved && (attribute == null || attribute.isSaved());
                boolean asset = saved && holder.equals(player) && (areItems || isCurrency(name));
                changes.add(new AuditedChange(holder, areItems, name, from, to, initial, saved, asset));
            }
        }
    }

    private boolean isCurrency(String attribute) {
        return game.data().trade().currency().equals(attribute)
                || game.data().shops().values().stream()
                        .anyMatch(shop -> shop.currency().equals(attribute));
    }
}
