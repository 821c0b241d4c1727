package dev.ninegrid.server.zone.quest;

import dev.ninegrid.api.Quest;
import dev.ninegrid.game.GameNames;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.ApiPoints;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Resolves a quest's goal to what one player's client may know: a unit, a point, or the portal toward another map. */
final class GoalLocator {
    /** Another unit must be this much nearer to take over the marker, or it would flicker within a group. */
    private static final int SWITCH_MARGIN = 2 * Position.PER_TILE;

    /** A unit's position is sent again once it is this far off. A client that has the unit in view does not use it. */
    private static final int POSITION_TOLERANCE = 4 * Position.PER_TILE;

    private final ZoneContext context;
    private final Map<Quest.Goal, GoalCandidates> unitsByGoal = new HashMap<>();
    private int indexedUpToId = -1;
    private long indexedInFrame;
    private @Nullable MapGoalIndex maps;

    GoalLocator(ZoneContext context) {
        this.context = context;
    }

    /**
     * Writes the quest's goal into {@code wire}. It throws for a kind or a map that the game does not have.
     *
     * @param previous what the player was last told of this quest
     */
    void locate(Quest quest, PlayerEntity player, Wire.Quest previous, Wire.Quest.Builder wire) {
        Quest.Goal goal = quest.goal();
        String here = context.map().name();
        String map = quest.map().isEmpty() ? here : requireMap(quest.map());
        Position from = player.unit().position();
        if (goal instanceof Quest.Goal.OfKind wanted) {
            ApiArguments.requireEntry(context.game().data().kinds(), "units", wanted.kind());
        }
        if (!map.equals(here)) {
            leadTo(map, from, wire);
        } else if (goal instanceof Quest.Goal.OfPoint wanted) {
            wire.setGoal(WorldCodec.encode(ApiPoints.toPosition(wanted.point())));
        } else if (goal instanceof Quest.Goal.OfUnit wanted) {
            if (wanted.unit() instanceof Entity unit && unit.zone().equals(player.zone()) && isKnown(unit, player)) {
                mark(unit, previous, wire);
            }
        } else if (goal != null) {
            Entity unit = nearestUnit(goal, player, previous.getUnit());
            if (unit != null) {
                mark(unit, previous, wire);
            } else if (maps().places(here, goal)) {
                nearest(maps().areasOf(here, goal), from).ifPresent(area -> wire.setGoal(WorldCodec.encode(area)));
            } else if (quest.map().isEmpty()) {
                maps().nearestMapWith(goal, here).ifPresent(other -> leadTo(other, from, wire));
            }
        }
    }

    private String requireMap(String name) {
        GameVersion game = context.game();
        return game.map(name)
                .orElseThrow(() ->
                        new IllegalArgumentException("A quest leads to the map '%s', which the game does not have; %s."
                                .formatted(name, GameNames.choices(game.maps().keySet()))))
                .name();
    }

    private void leadTo(String map, Position from, Wire.Quest.Builder wire) {
        wire.setMap(context.game().data().titleOf(map));
        nearest(maps().portalsToward(map, context.map().name()), from)
                .ifPresent(portal -> wire.setGoal(WorldCodec.encode(portal)));
    }

    private static Optional<Position> nearest(List<Position> points, Position from) {
        return points.stream().min(Comparator.comparingInt(from::distanceTo));
    }

    private static void mark(Entity unit, Wire.Quest previous, Wire.Quest.Builder wire) {
        Position position = unit.unit().position();
        boolean isCloseEnough = previous.getUnit() == unit.id()
                && WorldCodec.decodePosition(previous.getGoal()).distanceTo(position) < POSITION_TOLERANCE;
        wire.setUnit(unit.id()).setGoal(isCloseEnough ? previous.getGoal() : WorldCodec.encode(position));
    }

    private static boolean isKnown(Entity unit, PlayerEntity player) {
        return !unit.isGone() && unit.isKnownTo(player);
    }

    private @Nullable Entity nearestUnit(Quest.Goal goal, PlayerEntity player, int markedId) {
        Position from = player.unit().position();
        Predicate<Entity> counts = unit -> isKnown(unit, player)
                && !Boolean.TRUE.equals(unit.valueOf(unit.kindData().deadWhen()));
        GoalCandidates candidates = candidatesOf(goal);
        Entity nearest = candidates == null ? null : candidates.nearest(from, context.frame(), counts);
        Entity marked = context.entities().withId(markedId);
        return nearest != null
                        && marked != null
                        && goalsMetBy(marked).contains(goal)
                        && counts.test(marked)
                        && from.distanceTo(marked.unit().position()) - SWITCH_MARGIN
                                < from.distanceTo(nearest.unit().position())
                ? marked
                : nearest;
    }

    private static List<Quest.Goal> goalsMetBy(Entity entity) {
        return entity.isPlayer() || entity.unit().isProjectile()
                ? List.of()
                : List.of(
                        new Quest.Goal.OfKind(entity.unit().kind()),
                        new Quest.Goal.OfName(entity.unit().name()));
    }

    /** All players share the index. It is rebuilt after a spawn, and each second in case a reload has renamed units. */
    private @Nullable GoalCandidates candidatesOf(Quest.Goal goal) {
        if (indexedUpToId != context.entities().lastId() || context.frame() - indexedInFrame >= FrameRate.PER_SECOND) {
            indexedUpToId = context.entities().lastId();
            indexedInFrame = context.frame();
            unitsByGoal.clear();
            for (Entity entity : context.entities().all()) {
                for (Quest.Goal met : goalsMetBy(entity)) {
                    unitsByGoal
                            .computeIfAbsent(met, none -> new GoalCandidates())
                            .add(entity);
                }
            }
        }
        return unitsByGoal.get(goal);
    }

    private MapGoalIndex maps() {
        if (maps == null || !maps.isFor(context.game())) {
            maps = new MapGoalIndex(context.game());
        }
        return maps;
    }
}
