package dev.ninegrid.simulation.world;

import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.game.GameData;
import dev.ninegrid.map.Portal;
import dev.ninegrid.move.Intent;
import dev.ninegrid.nav.placement.AreaReachability;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.game.rules.ApiPoints;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Walks a simulated player to a point, into an action's range or to another map, by clicking as a person would. Each
 * walk gives up after a minute. {@code TestPlayer} documents the calls.
 */
public final class PlayerNavigator {
    private static final Duration MAX_WALK = Duration.ofMinutes(1);

    /** Between two clicks on a target that moves. */
    private static final int FRAMES_BETWEEN_CLICKS = 10;

    private final SimulatedWorld world;
    private final SimulatedPlayer player;

    PlayerNavigator(SimulatedWorld world, SimulatedPlayer player) {
        this.world = world;
        this.player = player;
    }

    public void approach(Point goal) {
        player.click(goal);
        world.runFrame();
        world.advanceUntil(player::isStill, MAX_WALK);
    }

    public void approachAndRequest(Wire.Act.Builder act, Point point) {
        GameData.ActionKind action = actionOf(act);
        Position aim = Position.ofTiles(point.x(), point.y());
        walkUntil(() -> reaches(action, GameData.UnitKind.PLAIN, aim), () -> point, act.getName());
        player.request(SimulatedPlayer.aimedAt(act, point));
    }

    public void approachAndRequest(Wire.Act.Builder act, Unit unit) {
        GameData.ActionKind action = actionOf(act);
        Entity target = requireHere(unit);
        walkUntil(
                () -> target.isGone()
                        || (player.entity().hasInView(target)
                                && reaches(
                                        action, target.kindData(), target.unit().position())),
                target::position,
                act.getName());
        player.request(act.setUnit(target.id()));
    }

    public void repeat(String action, Unit target, int times) {
        int done = 0;
        do {
            approachAndRequest(SimulatedPlayer.action(action), target);
        } while (++done < times && target.exists());
    }

    public void openTradeWith(SimulatedPlayer other) {
        if (!world.data().trade().enabled() || !other.isConnected() || other.equals(player)) {
            throw new Refusal(player.name() + " cannot trade with " + other.name() + ".");
        }
        Entity partner = requireHere(other.unit());
        // Half the range, so that a step by either does not close the trade.
        int near = world.data().trade().range() / 2;
        walkUntil(
                () -> partner.isGone() || position().distanceTo(partner.unit().position()) <= near,
                partner::position,
                "");
        player.request(Wire.Act.newBuilder().setTradeWith(other.name()));
        if (!player.interaction().hasTrade()) {
            other.request(Wire.Act.newBuilder().setTradeWith(player.name()));
        }
    }

    /** Walks through as many portals as it takes. */
    public void travelTo(String map) {
        if (player.unit().zone().map().equals(map)) {
            throw new Refusal(player.name() + " is on the map '" + map + "' already.");
        }
        for (int hops = world.game().gameVersion().maps().size(); hops > 0; hops--) {
            Zone before = player.unit().zone();
            approach(portalToward(map));
            if (player.unit().zone().map().equals(map)) {
                return;
            }
            if (player.unit().zone().equals(before)) {
                break;
            }
        }
        throw new Refusal(player.name() + " has not got through the portals to the map '" + map + "'.");
    }

    private Point portalToward(String goal) {
        ZoneMap here = player.zoneMap();
        Map<String, Integer> hops = hopsTo(goal);
        var access = new AreaReachability(here.mesh());
        Position from = position();
        return here.portals().stream()
                .filter(portal -> hops.containsKey(destinationOf(here, portal)))
                .sorted(Comparator.<Portal>comparingInt(portal -> hops.getOrDefault(destinationOf(here, portal), 0))
                        .thenComparingInt(portal -> from.distanceTo(middleOf(portal.area()))))
                .flatMap(portal -> access.approach(portal.area(), from, middleOf(portal.area())).stream())
                .findFirst()
                .map(ApiPoints::toPoint)
                .orElseThrow(
                        () -> new Refusal("No portal that " + player.name() + " can reach leads to '" + goal + "'."));
    }

    /** How many portals lie between each map and the goal. Maps from which none lead there are left out. */
    private Map<String, Integer> hopsTo(String goal) {
        var hops = new HashMap<>(Map.of(goal, 0));
        var queue = new ArrayDeque<>(List.of(goal));
        while (!queue.isEmpty()) {
            String reached = queue.remove();
            for (ZoneMap map : world.game().gameVersion().maps().values()) {
                if (!hops.containsKey(map.name())
                        && map.portals().stream()
                                .anyMatch(portal -> destinationOf(map, portal).equals(reached))) {
                    hops.put(map.name(), hops.getOrDefault(reached, 0) + 1);
                    queue.add(map.name());
                }
            }
        }
        return hops;
    }

    /** Empty if the game has no such map. */
    private String destinationOf(ZoneMap map, Portal portal) {
        GameVersion game = world.game().gameVersion();
        return game.targetOf(map.name(), portal)
                .flatMap(target -> game.map(target.map()))
                .map(ZoneMap::name)
                .orElse("");
    }

    private static Position middleOf(Shape area) {
        List<Position> corners = area.points();
        return new Position((int) (corners.stream().mapToLong(Position::x).sum() / corners.size()), (int)
                (corners.stream().mapToLong(Position::y).sum() / corners.size()));
    }

    /**
     * Follows a goal until the player has arrived and the action's cooldown is over, or until they can get no nearer.
     *
     * @throws Refusal if a portal or the rules take the player out of the zone meanwhile
     */
    private void walkUntil(BooleanSupplier hasArrived, Supplier<Point> goal, String action) {
        PlayerEntity walker = player.entity();
        Point clicked = null;
        long nextClick = 0;
        for (long frames = 0; frames < FrameRate.framesIn(MAX_WALK); frames++) {
            if (hasArrived.getAsBoolean()) {
                if (walker.isMoving()) {
                    player.send(new Intent.Halt());
                }
                if (walker.cooldownLeft(action) <= 0) {
                    return;
                }
                clicked = null;
            } else if (frames >= nextClick && !goal.get().equals(clicked)) {
                clicked = goal.get();
                nextClick = frames + FRAMES_BETWEEN_CLICKS;
                player.click(clicked);
            } else if (frames >= nextClick && player.isStill()) {
                return;
            }
            world.runFrame();
            if (walker.isGone()) {
                throw new Refusal(player.name() + " has left the zone on the way.");
            }
        }
    }

    private boolean reaches(GameData.ActionKind action, GameData.UnitKind kind, Position target) {
        Position from = position();
        Zone zone = player.unit().zone();
        return kind.distanceFrom(from, target) <= Math.round(action.range() * Position.PER_TILE)
                && (!action.lineOfSight()
                        || kind.isSeen(
                                target, from, point -> zone.canSee(ApiPoints.toPoint(from), ApiPoints.toPoint(point))));
    }

    private Position position() {
        return player.entity().unit().position();
    }

    private GameData.ActionKind actionOf(Wire.Act.Builder act) {
        GameData.ActionKind action = world.data().actions().get(act.getName());
        if (action == null) {
            throw new Refusal("There is no action '" + act.getName() + "'.");
        }
        return action;
    }

    private Entity requireHere(Unit unit) {
        if (!unit.exists() || !unit.zone().equals(player.unit().zone())) {
            throw new Refusal(unit + " is not in " + player.name() + "'s zone.");
        }
        return (Entity) unit;
    }
}
