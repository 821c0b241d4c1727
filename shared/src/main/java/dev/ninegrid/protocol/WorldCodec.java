package dev.ninegrid.protocol;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.SearchTrace;
import dev.ninegrid.world.TintFade;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Converts between the world's types and messages. Malformed input throws {@link IllegalArgumentException}. */
public final class WorldCodec {
    private WorldCodec() {}

    public static Wire.Point encode(Position position) {
        return Wire.Point.newBuilder().setX(position.x()).setY(position.y()).build();
    }

    public static Wire.Point encode(Cell cell) {
        return Wire.Point.newBuilder().setX(cell.x()).setY(cell.y()).build();
    }

    public static Wire.Block encode(CellBlock block) {
        var wire = Wire.Block.newBuilder()
                .setCellX(block.cell().x())
                .setCellY(block.cell().y())
                .addAllLeaves(block.leaves());
        block.commands().forEach(command -> wire.addCommands(encode(command)));
        block.arrivals().forEach(unit -> wire.addArrivals(encode(unit)));
        block.crossings()
                .forEach(crossing ->
                        wire.addCrossingsBuilder().setUnit(crossing.unitId()).setTo(encode(crossing.to())));
        block.checksum().ifPresent(wire::setChecksum);
        return wire.build();
    }

    public static Wire.Snapshot encode(Cell cell, Collection<Unit> units) {
        var wire = Wire.Snapshot.newBuilder().setCellX(cell.x()).setCellY(cell.y());
        units.forEach(unit -> wire.addUnits(encode(unit)));
        return wire.build();
    }

    public static Wire.SearchTrace encode(SearchTrace trace) {
        return Wire.SearchTrace.newBuilder()
                .setStart(encode(trace.start()))
                .setGoal(encode(trace.goal()))
                .addAllCorners(pack(trace.corners()))
                .setPartial(trace.partial())
                .addAllExpanded(pack(trace.expanded().stream()
                        .flatMap(node -> Stream.of(node.root(), node.left(), node.right()))
                        .toList()))
                .setTotalExpanded(trace.expandedCount())
                .build();
    }

    static Wire.Command encode(Command command) {
        var wire = Wire.Command.newBuilder().setUnit(command.unitId());
        if (command instanceof Command.Walk walk) {
            wire.addAllWaypoints(pack(walk.waypoints())).setSpeed(encodeSpeed(walk.speed()));
        } else if (command instanceof Command.Extend extend) {
            wire.setKind(Wire.Command.Kind.EXTEND).addAllWaypoints(pack(extend.waypoints()));
        } else if (command instanceof Command.Push push) {
            wire.setKind(Wire.Command.Kind.PUSH)
                    .addAllWaypoints(pack(push.waypoints()))
                    .setSpeed(encodeSpeed(push.speed()));
        } else if (command instanceof Command.Pace pace) {
            wire.setKind(Wire.Command.Kind.PACE).setSpeed(encodeSpeed(pace.speed()));
        } else if (command instanceof Command.Face face) {
            wire.setKind(Wire.Command.Kind.FACE).setFacing(face.facing());
        } else if (command instanceof Command.Away away) {
            wire.setKind(away.away() ? Wire.Command.Kind.AWAY : Wire.Command.Kind.BACK);
        } else if (command instanceof Command.Place place) {
            wire.setKind(Wire.Command.Kind.PLACE).addAllWaypoints(pack(List.of(place.position())));
        } else if (command instanceof Command.Assign assign) {
            wire.setKind(Wire.Command.Kind.ASSIGN)
                    .setName(assign.name())
                    .setValue(AttributeCodec.encodeValue(assign.value()));
        } else if (command instanceof Command.Show show) {
            wire.setKind(Wire.Command.Kind.SHOW).setName(show.effect()).setText(show.text());
        } else {
            wire.setKind(Wire.Command.Kind.STOP);
        }
        return wire.build();
    }

    static Wire.Unit encode(Unit unit) {
        var wire = Wire.Unit.newBuilder()
                .setId(unit.id())
                .setName(unit.name())
                .setLook(unit.look())
                .setX(unit.position().x())
                .setY(unit.position().y())
                .setFacing(unit.facing())
                .setAway(unit.away())
                .setHidden(unit.hidden())
                .setKind(unit.isPlayer() ? "" : unit.kind())
                .putAllAttributes(AttributeCodec.encode(unit.attributes()));
        Motion motion = unit.motion();
        if (motion != null) {
            wire.addAllPath(pack(Stream.concat(Stream.of(motion.from()), motion.waypoints().stream())
                            .toList()))
                    .setSpeed(encodeSpeed(motion.speed()))
                    .setTravelled(motion.travelled())
                    .setPushed(motion.pushed());
        }
        return wire.build();
    }

    public static Position decodePosition(Wire.Point point) {
        return new Position(point.getX(), point.getY());
    }

    public static Cell decodeCell(Wire.Point point) {
        return new Cell(point.getX(), point.getY());
    }

    public static CellBlock decode(Wire.Block wire) {
        var cell = new Cell(wire.getCellX(), wire.getCellY());
        return new CellBlock(
                cell,
                wire.getCommandsList().stream().map(WorldCodec::decode).toList(),
                wire.getLeavesList(),
                wire.getCrossingsList().stream()
                        .map(crossing -> new CellBlock.Crossing(crossing.getUnit(), decodeCell(crossing.getTo())))
                        .toList(),
                decode(wire.getArrivalsList(), cell),
                wire.hasChecksum() ? OptionalInt.of(wire.getChecksum()) : OptionalInt.empty());
    }

    public static List<Unit> decode(Wire.Snapshot wire) {
        return decode(wire.getUnitsList(), new Cell(wire.getCellX(), wire.getCellY()));
    }

    public static SearchTrace decode(Wire.SearchTrace wire) {
        List<Position> points = unpack(wire.getExpandedList());
        var nodes = new ArrayList<SearchTrace.SearchNode>();
        for (int index = 0; index + 2 < points.size(); index += 3) {
            nodes.add(new SearchTrace.SearchNode(points.get(index), points.get(index + 1), points.get(index + 2)));
        }
        return new SearchTrace(
                decodePosition(wire.getStart()),
                decodePosition(wire.getGoal()),
                unpack(wire.getCornersList()),
                wire.getPartial(),
                nodes,
                wire.getTotalExpanded());
    }

    static Command decode(Wire.Command wire) {
        return switch (wire.getKind()) {
            case WALK ->
                new Command.Walk(wire.getUnit(), unpack(wire.getWaypointsList()), decodeSpeed(wire.getSpeed()));
            case EXTEND -> new Command.Extend(wire.getUnit(), unpack(wire.getWaypointsList()));
            case STOP -> new Command.Stop(wire.getUnit());
            case PUSH ->
                new Command.Push(wire.getUnit(), unpack(wire.getWaypointsList()), decodeSpeed(wire.getSpeed()));
            case PACE -> new Command.Pace(wire.getUnit(), decodeSpeed(wire.getSpeed()));
            case FACE -> new Command.Face(wire.getUnit(), wire.getFacing());
            case AWAY -> new Command.Away(wire.getUnit(), true);
            case BACK -> new Command.Away(wire.getUnit(), false);
            case PLACE ->
                new Command.Place(
                        wire.getUnit(),
                        unpack(wire.getWaypointsList()).stream()
                                .findFirst()
                                .orElseThrow(() -> new IllegalArgumentException("a teleport to nowhere")));
            case ASSIGN ->
                new Command.Assign(wire.getUnit(), wire.getName(), AttributeCodec.decodeValue(wire.getValue()));
            case SHOW -> new Command.Show(wire.getUnit(), wire.getName(), wire.getText());
            case UNRECOGNIZED -> throw new IllegalArgumentException("a command of kind " + wire.getKindValue());
        };
    }

    private static List<Unit> decode(List<Wire.Unit> units, Cell cell) {
        return units.stream().map(unit -> decode(unit, cell)).toList();
    }

    static Unit decode(Wire.Unit wire, Cell cell) {
        List<Position> path = unpack(wire.getPathList());
        Motion motion = path.isEmpty()
                ? null
                : new Motion(
                        path.get(0),
                        path.subList(1, path.size()),
                        decodeSpeed(wire.getSpeed()),
                        wire.getTravelled(),
                        wire.getPushed());
        var position = new Position(wire.getX(), wire.getY());
        return new Unit(
                wire.getId(),
                wire.getName(),
                wire.getLook(),
                position,
                wire.getFacing(),
                motion,
                cell,
                wire.getAway(),
                wire.getKind().isEmpty() ? Unit.PLAYER : wire.getKind(),
                AttributeCodec.decode(wire.getAttributesMap()),
                wire.getHidden());
    }

    static int encodeSpeed(int speed) {
        return speed == Motion.WALKING_SPEED ? 0 : speed;
    }

    static int decodeSpeed(int speed) {
        return speed == 0 ? Motion.WALKING_SPEED : speed;
    }

    static List<Integer> pack(List<Position> points) {
        var packed = new ArrayList<Integer>(points.size() * 2);
        var previous = new Position(0, 0);
        for (Position point : points) {
            packed.add(point.x() - previous.x());
            packed.add(point.y() - previous.y());
            previous = point;
        }
        return packed;
    }

    static List<Position> unpack(List<Integer> packed) {
        if (packed.size() % 2 != 0) {
            throw new IllegalArgumentException("a list of points with an x but no y");
        }
        var points = new ArrayList<Position>(packed.size() / 2);
        var point = new Position(0, 0);
        for (int index = 0; index < packed.size(); index += 2) {
            point = new Position(point.x() + packed.get(index), point.y() + packed.get(index + 1));
            points.add(point);
        }
        return points;
    }

    public static Wire.Tint encode(TintFade tint) {
        return Wire.Tint.newBuilder()
                .setFrom(tint.from())
                .setTo(tint.to())
                .setStartFrame(tint.startFrame())
                .setFrames(tint.frames())
                .build();
    }

    public static TintFade decode(Wire.Tint tint) {
        return new TintFade(
                tint.getFrom() & TintFade.WHITE, tint.getTo() & TintFade.WHITE, tint.getStartFrame(), tint.getFrames());
    }
}
