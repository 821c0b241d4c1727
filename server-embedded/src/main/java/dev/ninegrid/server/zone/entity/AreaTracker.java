package dev.ninegrid.server.zone.entity;

import dev.ninegrid.nav.placement.AreaReachability;
import dev.ninegrid.server.zone.area.Trigger;
import dev.ninegrid.server.zone.area.TriggerIndex;
import dev.ninegrid.server.zone.area.ZoneArea;
import dev.ninegrid.server.zone.area.ZonePortal;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows units through a zone's areas and portals. It fires {@code AreaEntered} and {@code AreaLeft} in pairs, and sends players through portals. */
public final class AreaTracker {
    private final ZoneContext context;

    /** What the tracker knows of one unit. */
    public static final class Presence {
        private List<Trigger> inside = List.of();

        /** Where {@link #inside} was found; null if it must be looked up again. */
        private @Nullable Position checkedAt;

        public Stream<ZoneArea> areas() {
            return inside.stream().filter(ZoneArea.class::isInstance).map(ZoneArea.class::cast);
        }
    }

    /** From here on the unit is inside these. Unless it walked there, it has appeared there. */
    private record Change(List<Trigger> inside, boolean walked) {}

    private record Passage(Entity entity, List<Change> changes) {}

    AreaTracker(ZoneContext context) {
        this.context = context;
    }

    /** Call after each step. All paths are read before any handler runs, since a handler may move any unit. */
    void afterFrame() {
        boolean areasWanted = areAreasWanted();
        var passages = new ArrayList<Passage>();
        for (Entity entity : context.entities.all()) {
            List<Position> path = entity.entry.takePath();
            Position position = entity.unit().position();
            if (!areasWanted && !(entity instanceof PlayerEntity)) {
                entity.presence.inside = List.of();
            } else if (!isDeparting(entity) && (!path.isEmpty() || !position.equals(entity.presence.checkedAt))) {
                List<Change> changes =
                        changesAlong(path.isEmpty() ? List.of(position) : path, entity, wantedFor(entity, areasWanted));
                entity.presence.checkedAt = position;
                if (!changes.isEmpty()) {
                    passages.add(new Passage(entity, changes));
                }
            }
        }
        passages.forEach(this::play);
    }

    private boolean areAreasWanted() {
        return context.dispatcher.hasHandlers(GameEvents.AreaEntered.class)
                || context.dispatcher.hasHandlers(GameEvents.AreaLeft.class);
    }

    private static Predicate<Trigger> wantedFor(Entity entity, boolean areasWanted) {
        return trigger -> trigger instanceof ZoneArea ? areasWanted : entity instanceof PlayerEntity;
    }

    private static boolean isDeparting(Entity entity) {
        return entity instanceof PlayerEntity player && player.departure() != null;
    }

    private List<Change> changesAlong(List<Position> path, Entity entity, Predicate<Trigger> wanted) {
        TriggerIndex index = context.areaIndex().index;
        var changes = new ArrayList<Change>();
        if (!path.get(0).equals(entity.presence.checkedAt)) {
            changes.add(new Change(index.at(path.get(0), wanted), false));
        }
        for (int leg = 1; leg < path.size(); leg++) {
            index.sweep(path.get(leg - 1), path.get(leg), wanted, inside -> {
                List<Trigger> last = changes.isEmpty()
                        ? entity.presence.inside
                        : changes.get(changes.size() - 1).inside();
                if (!inside.equals(last)) {
                    changes.add(new Change(inside, true));
                }
            });
        }
        return changes;
    }

    /** A portal, or a handler that moves or removes the unit, cuts off the rest of its path. */
    private void play(Passage passage) {
        Entity entity = passage.entity();
        Position end = entity.unit().position();
        for (Change change : passage.changes()) {
            if (isDiverted(entity, end)) {
                entity.presence.checkedAt = null;
                return;
            }
            List<Trigger> before = entity.presence.inside;
            before.stream()
                    .filter(trigger -> !change.inside().contains(trigger))
                    .forEach(trigger -> leave(entity, trigger));
            List<Trigger> entered = change.inside().stream()
                    .filter(trigger -> !before.contains(trigger))
                    .toList();
            // One who appears on a portal must step off it first, or two portals could pass them to and fro.
            for (Trigger trigger : entered) {
                if (change.walked()
                        && trigger instanceof ZonePortal portal
                        && entity instanceof PlayerEntity player
                        && !isDiverted(entity, end)) {
                    portal.take(player);
                }
            }
            entered.forEach(trigger -> enter(entity, trigger));
            // The same triggers, in the order that the next sweep will compare.
            entity.presence.inside = change.inside();
        }
    }

    private static boolean isDiverted(Entity entity, Position end) {
        return entity.isGone()
                || isDeparting(entity)
                || !entity.unit().position().equals(end);
    }

    // Each event is delivered at once, so that a handler that removes the unit finds its presence up to date.
    private void enter(Entity entity, Trigger trigger) {
        if (!entity.isGone() && trigger instanceof ZoneArea area) {
            entity.presence.inside = Stream.concat(entity.presence.inside.stream(), Stream.of(trigger))
                    .toList();
            context.dispatcher.post(new GameEvents.AreaEntered(entity, area));
            context.dispatcher.deliverPosted();
        }
    }

    private void leave(Entity entity, Trigger trigger) {
        if (!entity.isGone() && trigger instanceof ZoneArea area) {
            entity.presence.inside = entity.presence.inside.stream()
                    .filter(other -> !other.equals(area))
                    .toList();
            context.dispatcher.post(new GameEvents.AreaLeft(entity, area));
            context.dispatcher.deliverPosted();
        }
    }

    /** A walk to a point has ended. If that is against a portal in a wall, it takes the portal. */
    void arrived(PlayerEntity player) {
        var access = new AreaReachability(context.zoneMap().mesh());
        Position position = player.unit().position();
        for (Trigger trigger : context.areaIndex().index.near(position, access.touchDistance())) {
            if (trigger instanceof ZonePortal portal
                    && !isDiverted(player, position)
                    && !player.presence.inside.contains(portal)
                    && portal.isTouchedInWall(position, access)) {
                portal.take(player);
            }
        }
    }

    /** The player is leaving the zone. Call outside a handler. */
    public void leaveAll(PlayerEntity player) {
        player.presence.inside.forEach(trigger -> leave(player, trigger));
    }

    /** The unit is being removed. If its handler is rolled back, so is this. */
    public void removed(Entity entity) {
        entity.presence.areas().forEach(area -> context.dispatcher.post(new GameEvents.AreaLeft(entity, area)));
    }

    /** Notes where a restored unit stands, with no events: it entered those areas before it was saved. */
    void restored(Entity entity) {
        entity.presence.inside =
                context.areaIndex().index.at(entity.unit().position(), wantedFor(entity, areAreasWanted()));
    }

    /** The unit is back in play, and enters the areas that it stands in at the next frame. */
    public void reappeared(Entity entity) {
        entity.presence.inside = List.of();
        entity.presence.checkedAt = null;
    }

    /** Takes over from another node, where the unit was in these areas. */
    public void movedIn(Entity entity, List<Integer> areaIds) {
        entity.presence.inside = areaIds.stream()
                .<Trigger>flatMap(id -> Stream.ofNullable(context.areaIndex().withId(id)))
                .toList();
    }

    /**
     * After a reload, the next frame looks the unit up again. An area that has kept its id, class and name is the same area, and gives no
     * events while the unit is still inside.
     */
    void reloaded(Entity entity) {
        entity.presence.checkedAt = null;
        entity.presence.inside =
                entity.presence.areas().<Trigger>map(this::successorOf).toList();
    }

    private ZoneArea successorOf(ZoneArea old) {
        ZoneArea now = context.areaIndex().withId(old.id());
        return now != null && now.type().equals(old.type()) && now.name().equals(old.name()) ? now : old;
    }
}
