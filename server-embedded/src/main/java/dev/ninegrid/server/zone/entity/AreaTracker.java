package dev.ninegrid.server.zone.entity;

import dev.ninegrid.map.Portal;
import dev.ninegrid.map.PortalDestination;
import dev.ninegrid.nav.placement.AreaReachability;
import dev.ninegrid.server.game.rules.EngineCause;
import dev.ninegrid.server.zone.aoi.AoiEntry;
import dev.ninegrid.server.zone.area.AreaPresence;
import dev.ninegrid.server.zone.area.Trigger;
import dev.ninegrid.server.zone.area.TriggerIndex;
import dev.ninegrid.server.zone.area.ZoneArea;
import dev.ninegrid.server.zone.area.ZonePortal;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Follows units through a zone's areas and portals. It fires {@code AreaEntered} and {@code AreaLeft} in pairs, and
 * sends players through portals.
 */
public final class AreaTracker {
    private final ZoneContext context;

    private record Passage(Entity entity, List<AreaPresence.Transition> transitions) {}

    AreaTracker(ZoneContext context) {
        this.context = context;
    }

    /** Reads all units' paths before it runs any handler, since a handler may move any unit. */
    void afterStep() {
        boolean areasWanted = hasAreaHandlers();
        TriggerIndex index = context.areas().triggers();
        var passages = new ArrayList<Passage>();
        for (Entity entity : context.entities().all()) {
            AoiEntry entry = entity.aoiEntry();
            AreaPresence presence = entity.presence();
            if (!areasWanted && !entity.isPlayer()) {
                presence.setInside(List.of());
            } else if (!isDeparting(entity)
                    && (entry.hasPath() || !presence.isCheckedAt(entry.point()))
                    && !(entry.hasStraightPath() && presence.followIfClear(entry.pathStart(), entry.point()))) {
                var transitions = presence.follow(
                        entry.path(), entity.unit().position(), index, triggersFor(entity, areasWanted));
                if (!transitions.isEmpty()) {
                    passages.add(new Passage(entity, transitions));
                }
            }
            entry.clearPath();
        }
        passages.forEach(this::play);
    }

    private boolean hasAreaHandlers() {
        return context.dispatcher().hasHandlers(GameEvents.AreaEntered.class)
                || context.dispatcher().hasHandlers(GameEvents.AreaLeft.class);
    }

    private static Predicate<Trigger> triggersFor(Entity entity, boolean areasWanted) {
        return trigger -> trigger instanceof ZoneArea ? areasWanted : entity.isPlayer();
    }

    private static boolean isDeparting(Entity entity) {
        return entity instanceof PlayerEntity player && player.departure() != null;
    }

    /**
     * Applies a unit's transitions in order. A portal, or a handler that moves or removes the unit, cancels the rest.
     */
    private void play(Passage passage) {
        Entity entity = passage.entity();
        AreaPresence presence = entity.presence();
        Position end = entity.unit().position();
        for (AreaPresence.Transition transition : passage.transitions()) {
            if (isDiverted(entity, end)) {
                presence.invalidate();
                return;
            }
            List<Trigger> before = presence.inside();
            before.stream()
                    .filter(trigger -> !transition.inside().contains(trigger))
                    .forEach(trigger -> leave(entity, trigger));
            List<Trigger> entered = transition.inside().stream()
                    .filter(trigger -> !before.contains(trigger))
                    .toList();
            // A player who appears on a portal must step off it first, or two portals could pass them back and forth.
            for (Trigger trigger : entered) {
                if (transition.walked()
                        && trigger instanceof ZonePortal portal
                        && entity instanceof PlayerEntity player
                        && !isDiverted(entity, end)) {
                    sendThrough(portal, player);
                }
            }
            entered.forEach(trigger -> enter(entity, trigger));
            // The same triggers, but in the index's order, which the next sweep compares them in.
            presence.setInside(transition.inside());
        }
    }

    private static boolean isDiverted(Entity entity, Position end) {
        return entity.isGone()
                || isDeparting(entity)
                || !entity.unit().position().equals(end);
    }

    // Each event is delivered at once, so that a handler which removes the unit finds its presence up to date.
    private void enter(Entity entity, Trigger trigger) {
        if (!entity.isGone() && trigger instanceof ZoneArea area) {
            entity.presence().enter(area);
            context.dispatcher().post(new GameEvents.AreaEntered(entity, area));
            context.dispatcher().deliverPosted();
        }
    }

    private void leave(Entity entity, Trigger trigger) {
        if (!entity.isGone() && trigger instanceof ZoneArea area) {
            entity.presence().leave(area);
            context.dispatcher().post(new GameEvents.AreaLeft(entity, area));
            context.dispatcher().deliverPosted();
        }
    }

    private void sendThrough(ZonePortal zonePortal, PlayerEntity player) {
        Portal portal = zonePortal.definition();
        PortalDestination.Candidate target =
                context.game().targetOf(context.map().name(), portal).orElse(null);
        if (target == null) {
            player.queueNotice(UserMessage.of(
                    "This portal leads to '%s', which this server does not run.", UserMessage.gameText(portal.map())));
            return;
        }
        Position arrival = portal.arrival();
        if (arrival == null) {
            arrival = context.game()
                    .map(target.map())
                    .flatMap(there -> there.entryPoint(target.entry(), context.random()))
                    .orElse(null);
        }
        Position there = arrival;
        context.causes().during(EngineCause.PORTAL, null, () -> player.travelTo(target.map(), there));
    }

    /**
     * Call when a player's walk to a point has ended. If it has ended against a portal in a wall, the player takes that
     * portal.
     */
    void arrived(PlayerEntity player) {
        var access = new AreaReachability(context.map().mesh());
        Position position = player.unit().position();
        for (Trigger trigger : context.areas().triggers().near(position, access.touchDistance())) {
            if (trigger instanceof ZonePortal portal
                    && !isDiverted(player, position)
                    && !player.presence().inside().contains(portal)
                    && portal.isTouchedInWall(position, access)) {
                sendThrough(portal, player);
            }
        }
    }

    /** Fires {@code AreaLeft} for a player who is leaving the zone. Call outside a handler. */
    public void leaveAll(PlayerEntity player) {
        player.presence().inside().forEach(trigger -> leave(player, trigger));
    }

    /**
     * Posts {@code AreaLeft} for a unit that is being removed. A rollback of the calling handler takes the events back.
     */
    public void removed(Entity entity) {
        entity.presence().areas().forEach(area -> context.dispatcher().post(new GameEvents.AreaLeft(entity, area)));
    }

    /**
     * Records the areas that a saved unit stands in. It fires no events, since the unit entered them before it was
     * saved.
     */
    public void restoreAtPosition(Entity entity) {
        entity.presence()
                .setInside(context.areas()
                        .triggers()
                        .at(entity.unit().position(), triggersFor(entity, hasAreaHandlers())));
    }

    /** Records the areas that a snapshot lists for a unit, and fires no events. */
    public void restoreByIds(Entity entity, List<Integer> areaIds) {
        entity.presence()
                .setInside(areaIds.stream()
                        .<Trigger>flatMap(
                                id -> Stream.ofNullable(context.areas().withId(id)))
                        .toList());
    }
}
