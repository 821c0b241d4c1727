package dev.ninegrid.server.zone;

import dev.ninegrid.nav.AreaAccess;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows units through a zone's areas and portals. It fires {@code AreaEntered} and {@code AreaLeft} in pairs, and sends players through portals. */
final class AreaTracker {
    private final Scene scene;

    /** What the tracker knows of one unit. */
    static final class Presence {
        private List<Trigger> inside = List.of();

        /** Where {@link #inside} was found; null if it must be looked up again. */
        private @Nullable Position checkedAt;

        Stream<ZoneArea> areas() {
            return inside.stream().filter(ZoneArea.class::isInstance).map(ZoneArea.class::cast);
        }
    }

    /** From here on the unit is inside these. Unless it walked there, it has appeared there. */
    private record Change(List<Trigger> inside, boolean walked) {}

    private record Passage(Actor actor, List<Change> changes) {}

    AreaTracker(Scene scene) {
        this.scene = scene;
    }

    /** Call after each step. All paths are read before any handler runs, since a handler may move any unit. */
    void afterFrame() {
        boolean areasWanted = areAreasWanted();
        var passages = new ArrayList<Passage>();
        for (Actor actor : scene.cast.all()) {
            List<Position> path = actor.body.takePath();
            Position position = actor.unit().position();
            if (!areasWanted && !(actor instanceof Avatar)) {
                actor.presence.inside = List.of();
            } else if (!isDeparting(actor) && (!path.isEmpty() || !position.equals(actor.presence.checkedAt))) {
                List<Change> changes =
                        changesAlong(path.isEmpty() ? List.of(position) : path, actor, wantedFor(actor, areasWanted));
                actor.presence.checkedAt = position;
                if (!changes.isEmpty()) {
                    passages.add(new Passage(actor, changes));
                }
            }
        }
        passages.forEach(this::play);
    }

    private boolean areAreasWanted() {
        return scene.referee.isWanted(Events.AreaEntered.class) || scene.referee.isWanted(Events.AreaLeft.class);
    }

    private static Predicate<Trigger> wantedFor(Actor actor, boolean areasWanted) {
        return trigger -> trigger instanceof ZoneArea ? areasWanted : actor instanceof Avatar;
    }

    private static boolean isDeparting(Actor actor) {
        return actor instanceof Avatar player && player.departure() != null;
    }

    private List<Change> changesAlong(List<Position> path, Actor actor, Predicate<Trigger> wanted) {
        TriggerIndex index = scene.zoneAreas().index;
        var changes = new ArrayList<Change>();
        if (!path.get(0).equals(actor.presence.checkedAt)) {
            changes.add(new Change(index.at(path.get(0), wanted), false));
        }
        for (int leg = 1; leg < path.size(); leg++) {
            index.sweep(path.get(leg - 1), path.get(leg), wanted, inside -> {
                List<Trigger> last = changes.isEmpty()
                        ? actor.presence.inside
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
        Actor actor = passage.actor();
        Position end = actor.unit().position();
        for (Change change : passage.changes()) {
            if (isDiverted(actor, end)) {
                actor.presence.checkedAt = null;
                return;
            }
            List<Trigger> before = actor.presence.inside;
            before.stream()
                    .filter(trigger -> !change.inside().contains(trigger))
                    .forEach(trigger -> leave(actor, trigger));
            List<Trigger> entered = change.inside().stream()
                    .filter(trigger -> !before.contains(trigger))
                    .toList();
            // One who appears on a portal must step off it first, or two portals could pass them to and fro.
            for (Trigger trigger : entered) {
                if (change.walked()
                        && trigger instanceof ZonePortal portal
                        && actor instanceof Avatar player
                        && !isDiverted(actor, end)) {
                    portal.take(player);
                }
            }
            entered.forEach(trigger -> enter(actor, trigger));
            // The same triggers, in the order that the next sweep will compare.
            actor.presence.inside = change.inside();
        }
    }

    private static boolean isDiverted(Actor actor, Position end) {
        return actor.isGone() || isDeparting(actor) || !actor.unit().position().equals(end);
    }

    // Each event is delivered at once, so that a handler that removes the unit finds its presence up to date.
    private void enter(Actor actor, Trigger trigger) {
        if (!actor.isGone() && trigger instanceof ZoneArea area) {
            actor.presence.inside = Stream.concat(actor.presence.inside.stream(), Stream.of(trigger))
                    .toList();
            scene.referee.post(new Events.AreaEntered(actor, area));
            scene.referee.deliver();
        }
    }

    private void leave(Actor actor, Trigger trigger) {
        if (!actor.isGone() && trigger instanceof ZoneArea area) {
            actor.presence.inside = actor.presence.inside.stream()
                    .filter(other -> !other.equals(area))
                    .toList();
            scene.referee.post(new Events.AreaLeft(actor, area));
            scene.referee.deliver();
        }
    }

    /** A walk to a point has ended. If that is against a portal in a wall, it takes the portal. */
    void arrived(Avatar player) {
        var access = new AreaAccess(scene.terrain().mesh());
        Position position = player.unit().position();
        for (Trigger trigger : scene.zoneAreas().index.near(position, access.touchDistance())) {
            if (trigger instanceof ZonePortal portal
                    && !isDiverted(player, position)
                    && !player.presence.inside.contains(portal)
                    && portal.isTouchedInWall(position, access)) {
                portal.take(player);
            }
        }
    }

    /** The player is leaving the zone. Call outside a handler. */
    void leaveAll(Avatar player) {
        player.presence.inside.forEach(trigger -> leave(player, trigger));
    }

    /** The unit is being removed. If its handler is rolled back, so is this. */
    void removed(Actor actor) {
        actor.presence.areas().forEach(area -> scene.referee.post(new Events.AreaLeft(actor, area)));
    }

    /** Notes where a restored unit stands, with no events: it entered those areas before it was saved. */
    void restored(Actor actor) {
        actor.presence.inside = scene.zoneAreas().index.at(actor.unit().position(), wantedFor(actor, areAreasWanted()));
    }

    /** Takes over from another node, where the unit was in these areas. */
    void movedIn(Actor actor, List<Integer> areaIds) {
        actor.presence.inside = areaIds.stream()
                .<Trigger>flatMap(id -> Stream.ofNullable(scene.zoneAreas().withId(id)))
                .toList();
    }

    /**
     * After a reload, the next frame looks the unit up again. An area that has kept its id, class and name is the same area, and gives no
     * events while the unit is still inside.
     */
    void reloaded(Actor actor) {
        actor.presence.checkedAt = null;
        actor.presence.inside =
                actor.presence.areas().<Trigger>map(this::successorOf).toList();
    }

    private ZoneArea successorOf(ZoneArea old) {
        ZoneArea now = scene.zoneAreas().withId(old.id());
        return now != null && now.type().equals(old.type()) && now.name().equals(old.name()) ? now : old;
    }
}
