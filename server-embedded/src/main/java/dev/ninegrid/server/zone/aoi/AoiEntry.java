package dev.ninegrid.server.zone.aoi;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellChecksum;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One unit's entry in the {@link AoiGrid}. The unit's entity keeps a reference to it, so that a frame needs no lookups
 * by id.
 *
 * <p>Most steps only take a unit further along its current leg. The entry makes those in its own fields, and builds the
 * immutable {@link Unit} only when somebody asks for it, so a walker allocates nothing and touches no other object.
 */
public final class AoiEntry {
    /** Up to date, except for its position and distance travelled while {@link #unitIsBehind}. */
    private Unit unit;

    private boolean unitIsBehind;
    private AoiLayer layer;
    private boolean arriving = true;
    private boolean teleported;
    private long lastRestFrame = Integer.MIN_VALUE;

    // Copies of what each frame reads of the unit.
    private Cell cell;
    private int column;
    private int row;
    private int x;
    private int y;
    private boolean moving;
    private boolean hidden;

    // The current leg. Its length is 0 until Unit.step has made a step on it, which also sets the facing.
    private int legLength;
    private int fromX;
    private int fromY;
    private int toX;
    private int toY;
    private int speed;
    private int travelled;

    // The last step. One that has passed no corner is kept as its two ends, and has no list.
    private boolean hasPath;
    private long pathStart;
    private long pathEnd;
    private @Nullable List<Position> pathPoints;

    AoiEntry(Unit unit, AoiLayer layer) {
        this.unit = unit;
        this.layer = layer;
        cell = unit.cell();
        setUnit(unit);
    }

    AoiLayer layer() {
        return layer;
    }

    void setLayer(AoiLayer next) {
        layer = next;
    }

    public Unit unit() {
        if (unitIsBehind) {
            Motion leg = Objects.requireNonNull(unit.motion());
            unit = unit.moved(
                    new Position(x, y),
                    unit.facing(),
                    new Motion(leg.from(), leg.waypoints(), speed, travelled, leg.pushed()));
            unitIsBehind = false;
        }
        return unit;
    }

    public Cell cell() {
        return cell;
    }

    public boolean isIn(int cellColumn, int cellRow) {
        return column == cellColumn && row == cellRow;
    }

    /** The unit's position, as {@link PlaneMath#point} packs it. */
    public long point() {
        return PlaneMath.point(x, y);
    }

    public boolean isMoving() {
        return moving;
    }

    public boolean isHidden() {
        return hidden;
    }

    int checksum() {
        return unitIsBehind ? CellChecksum.of(unit, x, y, travelled) : CellChecksum.of(unit);
    }

    /**
     * Replaces the state and tells no viewer. Outside the grid, use it only to apply a command ahead of issuing it, or
     * to undo that.
     */
    public void setUnit(Unit state) {
        unit = state;
        unitIsBehind = false;
        cell = state.cell();
        column = cell.x();
        row = cell.y();
        x = state.position().x();
        y = state.position().y();
        moving = state.isMoving();
        hidden = state.hidden();
        legLength = 0;
    }

    /** Advances the unit by one frame, with exactly the result of {@link Unit#step}. */
    void step() {
        if (speed >= legLength - travelled) {
            stepUnit();
            return;
        }
        pathStart = point();
        travelled += speed;
        x = Motion.interpolate(fromX, toX, travelled, legLength);
        y = Motion.interpolate(fromY, toY, travelled, legLength);
        unitIsBehind = true;
        pathEnd = point();
        hasPath = true;
        // A needless store of a reference would give the garbage collector one more object to scan.
        if (pathPoints != null) {
            pathPoints = null;
        }
    }

    private void stepUnit() {
        Unit before = unit();
        Unit after = before.step();
        setPath(pathBetween(before, after));
        setUnit(after);
        Motion leg = after.motion();
        if (leg != null) {
            legLength = leg.from().distanceTo(leg.next());
            fromX = leg.from().x();
            fromY = leg.from().y();
            toX = leg.next().x();
            toY = leg.next().y();
            speed = leg.speed();
            travelled = leg.travelled();
        }
    }

    private static List<Position> pathBetween(Unit before, Unit after) {
        Motion motion = before.motion();
        if (motion == null) {
            return List.of();
        }
        Motion rest = after.motion();
        int passed =
                motion.waypoints().size() - (rest == null ? 1 : rest.waypoints().size());
        if (passed == 0) {
            return List.of(before.position(), after.position());
        }
        var path = new ArrayList<Position>(passed + 2);
        path.add(before.position());
        path.addAll(motion.waypoints().subList(0, passed));
        path.add(after.position());
        return path;
    }

    boolean staysInCell(CellGrid grid) {
        return grid.keeps(column, row, x, y);
    }

    /** False if the unit, and all of the walk that its viewers know, lie beyond one side of the box and a margin. */
    public boolean mayComeNear(Bounds box, int margin) {
        int sides = sidesBeyond(box, margin, x, y);
        Motion motion = moving ? unit.motion() : null;
        for (int i = 0; motion != null && sides != 0 && i < motion.waypoints().size(); i++) {
            Position waypoint = motion.waypoints().get(i);
            sides &= sidesBeyond(box, margin, waypoint.x(), waypoint.y());
        }
        return sides == 0;
    }

    /** One bit for each side of the box that the point lies beyond. */
    private static int sidesBeyond(Bounds box, int margin, int x, int y) {
        return (x < box.minX() - margin ? 1 : 0)
                | (x > box.maxX() + margin ? 2 : 0)
                | (y < box.minY() - margin ? 4 : 0)
                | (y > box.maxY() + margin ? 8 : 0);
    }

    /**
     * Where the last step began, the corners that it passed, and where it ended. Empty if the unit stood still, or
     * after {@link #clearPath}.
     */
    public List<Position> path() {
        if (!hasPath) {
            return List.of();
        }
        return pathPoints != null ? pathPoints : List.of(PlaneMath.position(pathStart), PlaneMath.position(pathEnd));
    }

    public boolean hasPath() {
        return hasPath;
    }

    /** Whether there is a {@link #path}, and it runs straight to where the unit is now. */
    public boolean hasStraightPath() {
        return hasPath && pathEnd == point() && (pathPoints == null || pathPoints.size() == 2);
    }

    /** The first point of the {@link #path}, packed as {@link #point} is. */
    public long pathStart() {
        return pathStart;
    }

    public void setPath(List<Position> points) {
        hasPath = !points.isEmpty();
        pathPoints = points;
        if (hasPath) {
            pathStart = PlaneMath.point(points.get(0));
            pathEnd = PlaneMath.point(points.get(points.size() - 1));
        }
    }

    public void clearPath() {
        hasPath = false;
    }

    /**
     * Whether the unit was added since the last step. Viewers receive an arrival as it is after the step, so until then
     * they get no commands for it.
     */
    boolean isArriving() {
        return arriving;
    }

    void setArriving(boolean on) {
        arriving = on;
    }

    /** Whether the unit has been placed since the last frame. */
    public boolean isTeleported() {
        return teleported;
    }

    void setTeleported(boolean on) {
        teleported = on;
    }

    /** The last frame in which the unit stopped, or turned while standing. */
    long lastRestFrame() {
        return lastRestFrame;
    }

    void noteIfResting(long frame) {
        if (!moving) {
            lastRestFrame = frame;
        }
    }
}
